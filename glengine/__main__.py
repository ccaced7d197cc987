from glengine.cli.main import main

raise SystemExit(main())
