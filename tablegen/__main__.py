from tablegen._cli import main

raise SystemExit(main())
