from vouch.cli import main

raise SystemExit(main())
