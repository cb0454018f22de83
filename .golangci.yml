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
          files: ["**/internal/{blueprint,definition,forecast,notice,prompt,receipt,sandbox,search,tally,testfile,workflow}/**", "!$test"]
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
        # One rule for each row of the table in docs/architecture.md: no package in a row above may import it.
        above-lru:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search}/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/lru$, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/internal/groupcommit$, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/internal/service$, desc: imports run one way}
        above-document:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service}/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/document$, desc: imports run one way}
        above-member:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service,document}/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/member$, desc: imports run one way}
        above-proof:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service,document,member}/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/proof$, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/internal/audit$, desc: imports run one way}
        above-definition-wording:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service,document,member,audit}/*.go", "**/proof/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/definition/wording$, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/internal/definition/pattern$, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/internal/definition/schema$, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/internal/definition/expression$, desc: imports run one way}
        above-definition:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service,document,member,audit,definition/wording,definition/pattern,definition/schema,definition/expression}/*.go", "**/proof/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/definition$, desc: imports run one way}
        above-definition-document:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service,document,member,audit,definition/wording,definition/pattern,definition/schema,definition/expression,definition}/*.go", "**/proof/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/definition/document$, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/internal/definition/compiler$, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/internal/definition/seatedit$, desc: imports run one way}
        above-tally:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service,document,member,audit,definition/wording,definition/pattern,definition/schema,definition/expression,definition,definition/document,definition/compiler,definition/seatedit}/*.go", "**/proof/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/tally$, desc: imports run one way}
        above-blueprint:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service,document,member,audit,definition/wording,definition/pattern,definition/schema,definition/expression,definition,definition/document,definition/compiler,definition/seatedit,tally}/*.go", "**/proof/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/blueprint$, desc: imports run one way}
        above-workflow:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service,document,member,audit,definition/wording,definition/pattern,definition/schema,definition/expression,definition,definition/document,definition/compiler,definition/seatedit,tally,blueprint}/*.go", "**/proof/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/workflow$, desc: imports run one way}
        above-forecast:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service,document,member,audit,definition/wording,definition/pattern,definition/schema,definition/expression,definition,definition/document,definition/compiler,definition/seatedit,tally,blueprint,workflow}/*.go", "**/proof/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/forecast$, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/internal/sandbox$, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/internal/testfile$, desc: imports run one way}
        above-prompt:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service,document,member,audit,definition/wording,definition/pattern,definition/schema,definition/expression,definition,definition/document,definition/compiler,definition/seatedit,tally,blueprint,workflow,forecast,sandbox,testfile}/*.go", "**/proof/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/prompt$, desc: imports run one way}
        above-receipt:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service,document,member,audit,definition/wording,definition/pattern,definition/schema,definition/expression,definition,definition/document,definition/compiler,definition/seatedit,tally,blueprint,workflow,forecast,sandbox,testfile,prompt}/*.go", "**/proof/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/receipt$, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/internal/notice$, desc: imports run one way}
        above-pgconfig:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service,document,member,audit,definition/wording,definition/pattern,definition/schema,definition/expression,definition,definition/document,definition/compiler,definition/seatedit,tally,blueprint,workflow,forecast,sandbox,testfile,prompt,receipt,notice}/*.go", "**/proof/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/pgconfig$, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/migrations$, desc: imports run one way}
        above-store:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service,document,member,audit,definition/wording,definition/pattern,definition/schema,definition/expression,definition,definition/document,definition/compiler,definition/seatedit,tally,blueprint,workflow,forecast,sandbox,testfile,prompt,receipt,notice,pgconfig}/*.go", "**/{proof,migrations}/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/store$, desc: imports run one way}
        above-loaders:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service,document,member,audit,definition/wording,definition/pattern,definition/schema,definition/expression,definition,definition/document,definition/compiler,definition/seatedit,tally,blueprint,workflow,forecast,sandbox,testfile,prompt,receipt,notice,pgconfig,store}/*.go", "**/{proof,migrations}/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/loaders$, desc: imports run one way}
        above-live:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service,document,member,audit,definition/wording,definition/pattern,definition/schema,definition/expression,definition,definition/document,definition/compiler,definition/seatedit,tally,blueprint,workflow,forecast,sandbox,testfile,prompt,receipt,notice,pgconfig,store,loaders}/*.go", "**/{proof,migrations}/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/live$, desc: imports run one way}
        above-engine:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service,document,member,audit,definition/wording,definition/pattern,definition/schema,definition/expression,definition,definition/document,definition/compiler,definition/seatedit,tally,blueprint,workflow,forecast,sandbox,testfile,prompt,receipt,notice,pgconfig,store,loaders,live}/*.go", "**/{proof,migrations}/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/engine$, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/internal/catalog$, desc: imports run one way}
        above-reconciler:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service,document,member,audit,definition/wording,definition/pattern,definition/schema,definition/expression,definition,definition/document,definition/compiler,definition/seatedit,tally,blueprint,workflow,forecast,sandbox,testfile,prompt,receipt,notice,pgconfig,store,loaders,live,engine,catalog}/*.go", "**/{proof,migrations}/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/reconciler$, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/internal/outbox$, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/internal/trigger$, desc: imports run one way}
        above-auth:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service,document,member,audit,definition/wording,definition/pattern,definition/schema,definition/expression,definition,definition/document,definition/compiler,definition/seatedit,tally,blueprint,workflow,forecast,sandbox,testfile,prompt,receipt,notice,pgconfig,store,loaders,live,engine,catalog,reconciler,outbox,trigger}/*.go", "**/{proof,migrations}/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/auth$, desc: imports run one way}
        above-graph:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service,document,member,audit,definition/wording,definition/pattern,definition/schema,definition/expression,definition,definition/document,definition/compiler,definition/seatedit,tally,blueprint,workflow,forecast,sandbox,testfile,prompt,receipt,notice,pgconfig,store,loaders,live,engine,catalog,reconciler,outbox,trigger,auth}/*.go", "**/{proof,migrations}/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/graph, desc: imports run one way}
        above-httpapi:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service,document,member,audit,definition/wording,definition/pattern,definition/schema,definition/expression,definition,definition/document,definition/compiler,definition/seatedit,tally,blueprint,workflow,forecast,sandbox,testfile,prompt,receipt,notice,pgconfig,store,loaders,live,engine,catalog,reconciler,outbox,trigger,auth}/*.go", "**/{proof,migrations,graph,graph/model,graph/generated}/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/httpapi$, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/internal/ui$, desc: imports run one way}
        above-app:
          list-mode: lax
          files: ["**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service,document,member,audit,definition/wording,definition/pattern,definition/schema,definition/expression,definition,definition/document,definition/compiler,definition/seatedit,tally,blueprint,workflow,forecast,sandbox,testfile,prompt,receipt,notice,pgconfig,store,loaders,live,engine,catalog,reconciler,outbox,trigger,auth,httpapi,ui}/*.go", "**/{proof,migrations,graph,graph/model,graph/generated}/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/app$, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/internal/localpg$, desc: imports run one way}
            - {pkg: github.com/quorate-project/quorate/internal/backup$, desc: imports run one way}
        unplaced:
          list-mode: lax
          files: ["**/internal/**", "!**/cmd/quorate/**", "!**/internal/{fault,id,jsontext,limits,search,lru,groupcommit,service,document,member,audit,definition/wording,definition/pattern,definition/schema,definition/expression,definition,definition/document,definition/compiler,definition/seatedit,tally,blueprint,workflow,forecast,sandbox,testfile,prompt,receipt,notice,pgconfig,store,loaders,live,engine,catalog,reconciler,outbox,trigger,auth,httpapi,ui,app,localpg,backup,pgtest,servertest,mailsink,auth/oidctest}/*.go", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate, desc: give this package a row in docs/architecture.md and a rule here}
        graph:
          list-mode: lax
          files: ["**/graph/**", "!$test"]
          deny:
            - {pkg: github.com/quorate-project/quorate/internal/store, desc: resolvers read through loaders and write through commands}
        sql:
          list-mode: lax
          files: ["**/graph/**", "**/internal/{auth,catalog,engine,httpapi,live,loaders,outbox,reconciler,trigger}/**", "!$test"]
          deny:
            - {pkg: github.com/jackc, desc: SQL lives in the store}
        group-commit:
          list-mode: lax
          files: ["**/internal/groupcommit/**"]
          allow: [github.com/quorate-project/quorate/internal/fault]
          deny:
            - {pkg: github.com/quorate-project/quorate, desc: group commit knows nothing of runs}
        api-users:
          list-mode: lax
          files: ["**/client/**", "**/cmd/quorate/**", "**/bench/**", "!**/cmd/quorate/{offline,test_files}.go", "!$test"]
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
