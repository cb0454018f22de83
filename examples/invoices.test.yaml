workflow: invoices.yaml
children: [invoice.yaml]

members:
  ana: {groups: [managers]}
  ben: {}
  scheduler: {agent: true}
  reader: {agent: true}
  payments: {agent: true}

cases:
  - name: A rejected invoice does not hold up the others
    started_by: scheduler
    script:
      - complete: collect
        output:
          - {number: A-1, text: Pens, submitter: ben, manager: ana}
          - {number: A-2, text: Desks, submitter: ben, manager: ana}
          - {number: A-3, text: A yacht, submitter: ben, manager: ana}
      - {expect: {title: Invoice A-2, labels: {submitter: ben}}, in: each/1}
      - {complete: extract, in: each/0, output: {amount: 12}}
      - {complete: extract, in: each/1, output: {amount: 4200}}
      - {complete: extract, in: each/2, output: {amount: 990000}}
      - {approve: approve, in: each/1, as: ana}
      - {reject: approve, in: each/2, as: ana}
      - expect: {waiting_for: [CHILDREN], children: {each: {running: 2, failed: 1}}}
      - {complete: pay, in: each/*}
      - {complete: summary, output: Two paid and one rejected.}
      - expect: {run: SUCCEEDED, children: {each: {succeeded: 2, failed: 1}}}

  - name: A night with no invoices goes straight to the summary
    started_by: scheduler
    script:
      - {complete: collect, output: []}
      - expect: {steps: {each: SUCCEEDED}, context: {summary: {invoices: []}}}

  - name: A retry does not pay an invoice twice
    started_by: scheduler
    script:
      - complete: collect
        output:
          - {number: A-1, text: Pens, submitter: ben, manager: ana}
          - {number: A-2, text: Ink, submitter: ben, manager: ana}
      - {complete: extract, in: each/*, output: {amount: 12}}
      - {complete: pay, in: each/0}
      - cancel: The bank is down
      - {expect: {run: CANCELED}, in: each/1}
      - retry
      - expect: {children: {each: {succeeded: 1, running: 1}}}
      - {expect: {steps: {extract: READY}}, in: each/1}
