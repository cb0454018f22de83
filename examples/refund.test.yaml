workflow: refund.yaml

members:
  ana: {groups: [finance]}
  ben: {groups: [finance]}
  cleo: {groups: [finance]}
  dana: {}
  support-agent: {agent: true}
  payments: {agent: true}

cases:
  - name: A small refund is paid with no review, even if the first try fails
    input: {order: A-1, amount: 200}
    script:
      - {complete: assess, output: {eligible: true, reason: Damaged}}
      - {fail: pay, error: The bank is down}
      - expect: {waiting_for: [RETRY_BACKOFF]}
      - {wait: 15s}
      - {complete: pay}
      - expect: {run: SUCCEEDED, steps: {approve: SKIPPED}}

  - name: A large one needs two people from finance, other than its starter
    started_by: ana
    input: {order: A-2, amount: 200.01}
    script:
      - {complete: assess, output: {eligible: true, reason: Lost}}
      - {approve: approve, as: ana, refused: SELF_REVIEW}
      - {approve: approve, as: ben}
      - expect: {waiting_on: [cleo], steps: {pay: PENDING}}
      - {approve: approve, as: cleo}
      - expect: {steps: {pay: READY}}

  - name: After a day dana may decide alone
    input: {order: A-3, amount: 900}
    script:
      - {complete: assess, output: {eligible: true, reason: Lost}}
      - {approve: approve, as: dana, refused: NOT_SEATED}
      - {wait: 1d}
      - {approve: approve, as: dana}
      - expect: {steps: {pay: READY}}

  - name: After three days it is rejected
    input: {order: A-4, amount: 900}
    script:
      - {complete: assess, output: {eligible: true, reason: Lost}}
      - {wait: 3d}
      - expect: {run: FAILED, steps: {pay: BLOCKED}}

  - name: A refund of nothing is refused
    input: {order: A-5, amount: 0}
    refused: INVALID_INPUT
