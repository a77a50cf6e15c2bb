"""Playing any game that `tablegen.Rules` declared.

`game` has the public functions, and `outcome` what they return. `reading` turns users' cards and
dice into ids, `batches` ranks many hands, `chances` counts deals, and `files` reads rows of hands.
"""
