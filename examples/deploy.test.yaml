workflow: deploy.yaml

members:
  ana: {groups: [maintainers]}
  ben: {groups: [billing]}
  tracker: {agent: true}
  coder: {agent: true}
  tests: {agent: true}
  ci: {agent: true}
  deployer: {agent: true}

x-ticket: &ticket {number: 7, title: Round the totals}
x-change: &change {patch: "+round(total)", owners: [billing]}

cases:
  - name: A change passes its tests and both groups, and waits for office hours
    started_by: tracker
    started_at: 2030-01-11T12:00:00+01:00 # a Friday
    input: *ticket
    script:
      - {complete: implement, output: {patch: "+round(totl)", owners: [billing]}}
      - {request_changes: test, as: tests, comment: "undefined: totl"}
      - {complete: implement, output: *change}
      - {approve: test, as: tests}
      - expect: {waiting_on: [ana, ben], title: Round the totals, labels: {ticket: 7}}
      - {approve: sign-off, as: ana}
      - {approve: sign-off, as: ben}
      - {signal: build, as: ana, refused: FORBIDDEN}
      - {signal: build}
      - {wait_until: "2030-01-14T08:59:00+01:00"}
      - expect: {waiting_for: [TIME]}
      - {wait: 1m}
      - expect: {context: {deploy: {patch: "+round(total)"}}}
      - {complete: deploy}
      - expect: {run: SUCCEEDED, steps: {roll-back: SKIPPED, report: SKIPPED}}

  - name: A failed deploy is rolled back before the next one begins
    started_by: tracker
    input: *ticket
    script:
      - {complete: implement, output: *change}
      - {approve: test, as: tests}
      - {approve: sign-off, as: ana}
      - {approve: sign-off, as: ben}
      - {signal: build}
      - {start: next, as: tracker, input: {number: 8, title: Show the totals}}
      - {complete: implement, in: next, output: *change}
      - {approve: test, in: next, as: tests}
      - {approve: sign-off, in: next, as: ana}
      - {approve: sign-off, in: next, as: ben}
      - {signal: build, in: next}
      - {fail: deploy, error: The health check failed}
      - expect: {outcome: FAILED, steps: {roll-back: READY}}
      - {complete: roll-back}
      - {expect: {waiting_for: [CONCURRENCY]}, in: next}
      - {complete: report}
      - expect: {run: FAILED, error: The health check failed}
      - {expect: {steps: {deploy: READY}}, in: next}

  - name: A build that never reports deploys nothing, and rolls nothing back
    started_by: tracker
    input: *ticket
    script:
      - {complete: implement, output: *change}
      - {approve: test, as: tests}
      - {approve: sign-off, as: ana}
      - {approve: sign-off, as: ben}
      - {wait: 2h}
      - expect: {steps: {build: FAILED, deploy: BLOCKED, roll-back: SKIPPED, report: READY}}
