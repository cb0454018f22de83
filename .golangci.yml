version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gochecknoinits, godox, misspell, nolintlint, unconvert, usestdlibvars]
  settings:
    # The one-way imports of docs/architecture.md.
    depguard:
      rules:
        pure:
          list-mode: lax
          files: ["**/internal/workflow/**", "**/internal/definition/**", "!$test"]
          deny:
            - {pkg: os, desc: the rules do no I/O}
            - {pkg: net/http, desc: the rules do no I/O}
            - {pkg: net$, desc: the rules do no I/O}
            - {pkg: io/fs, desc: the rules do no I/O}
            - {pkg: log, desc: the rules do no I/O}
            - {pkg: database/sql, desc: the rules do no I/O}
            - {pkg: github.com/jackc, desc: the rules do no I/O}
            - {pkg: math/rand, desc: the rules are deterministic}
            - {pkg: crypto/rand, desc: the rules are deterministic}
        core:
          list-mode: lax
          files: ["**/internal/definition/**", "**/internal/fault/**", "**/internal/id/**", "**/internal/jsontext/**", "**/internal/limits/**", "**/internal/member/**", "**/internal/workflow/**", "!$test"]
          allow:
            - github.com/quorate-project/quorate/internal/definition
            - github.com/quorate-project/quorate/internal/fault
            - github.com/quorate-project/quorate/internal/id
            - github.com/quorate-project/quorate/internal/jsontext
            - github.com/quorate-project/quorate/internal/limits
            - github.com/quorate-project/quorate/internal/member
            - github.com/quorate-project/quorate/internal/workflow
          deny:
            - {pkg: github.com/quorate-project/quorate/internal, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/graph, desc: imports run one way}
        store:
          list-mode: lax
          files: ["**/internal/store/**", "!$test"]
          allow:
            - github.com/quorate-project/quorate/internal/audit
            - github.com/quorate-project/quorate/internal/receipt
            - github.com/quorate-project/quorate/internal/definition
            - github.com/quorate-project/quorate/internal/fault
            - github.com/quorate-project/quorate/internal/id
            - github.com/quorate-project/quorate/internal/jsontext
            - github.com/quorate-project/quorate/internal/limits
            - github.com/quorate-project/quorate/internal/member
            - github.com/quorate-project/quorate/internal/lru
            - github.com/quorate-project/quorate/internal/pgconfig
            - github.com/quorate-project/quorate/internal/workflow
          deny:
            - {pkg: github.com/quorate-project/quorate/internal, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/graph, desc: imports run one way}
        services:
          list-mode: lax
          files: ["**/internal/auth/**", "**/internal/catalog/**", "**/internal/engine/**", "**/internal/live/**", "**/internal/loaders/**", "**/internal/scheduler/**", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/graph, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/internal/httpapi, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/internal/app, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/internal/localpg, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/internal/ui, desc: imports run one way}
        graph:
          list-mode: lax
          files: ["**/graph/**", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/store, desc: resolvers read through loaders and write through commands}
            - {pkg: github.com/jackc, desc: SQL lives in the store}
            - {pkg: github.com/quorate-project/quorate/internal/httpapi, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/internal/app, desc: imports run one way}
        api-users:
          list-mode: lax
          files: ["**/client/**", "**/cmd/quorate/**", "**/bench/**", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal, desc: users of the public API import nothing of the server}
            - {pkg: github.com/quorate-project/quorate/graph, desc: users of the public API import nothing of the server}
            - {pkg: github.com/quorate-project/quorate/migrations, desc: users of the public API import nothing of the server}
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
