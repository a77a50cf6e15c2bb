from lookup._cli import main

raise SystemExit(main())
