workflow: gate.yaml
children:
  - {file: batch.yaml, key: many, owners: legal}
  - {file: job.yaml, owners: legal, starters: []}

members:
  ana:
  ben: {groups: legal}
  cleo: {groups: [Legal]}
  dan: {access: editor}
  bot: {agent: true}
  critic: {agent: true}

cases:
  - name: Workers
    started_by: ana
    title: Notes
    labels: {batch: 7}
    input: {n: 1.50, list: [], text: ""}
    script:
      - expect: {title: Notes, labels: {batch: "7"}, input: {text: "", list: [], n: 1.50}, waiting_on: bot}
      - {complete: notes, output: second}
      - expect: {steps: {draft: READY}, outputs: {notes: second, draft: null}}
      - {claim: draft, lease: 1m}
      - expect: {waiting_on: []}
      - {wait: 59s}
      - {heartbeat: draft, lease: 2s}
      - {wait: 2s}
      - {heartbeat: draft, refused: LEASE_LOST}
      - {fail: draft}
      - {complete: draft, refused: INVALID_STATE}
      - {wait_until: 2030-01-07T10:05:00+0100}
      - {ask: draft, text: How long, to: ben, answer_schema: {type: integer}, checkpoint: half}
      - {answer: draft, with: long, refused: INVALID_INPUT}
      - {answer: draft, with: 3}
      - expect: {context: {draft: {checkpoint: half}}}
      - {fail: draft, error: Too long, retryable: false}
      - expect: {run: FAILED, outcome: FAILED, error: Too long, result: null}
      - retry
      - expect: {steps: {notes: SUCCEEDED, draft: READY}}

  - name: Votes
    script:
      - {complete: notes}
      - {complete: draft}
      - {approve: review, as: ben}
      - {withdraw: review, as: ben}
      - expect: {waiting_on: [ben, cleo]}
      - {approve: review, as: ben, role: approver}
      - reset_votes
      - {approve: review, as: cleo}
      - {clear_votes: review}
      - expect: {waiting_on: [ben, cleo]}
      - {request_changes: review, as: ben, comment: Shorter.}
      - {complete: draft, output: short}
      - {override: review, verdict: approved, reason: Urgent, as: dan, refused: FORBIDDEN}
      - {override: review, verdict: approved, reason: Urgent}
      - {rework: draft, comment: Longer.}
      - {signal: built, round: 1, refused: STEP_CLOSED}
      - {complete: draft}
      - {reject: review, as: cleo}
      - expect: {run: FAILED, rounds: {draft: 3}}

  - name: Seats and members
    seats: [{member: dan, role: watcher}]
    script:
      - {set_runner: notes, to: ana}
      - {complete: notes, as: bot, refused: INVALID_STATE}
      - {clear_runner: notes}
      - {complete: notes}
      - {unseat: dan}
      - {complete: draft}
      - {member: cleo, active: false}
      - expect: {stuck: true, waiting_for: HOLDER_UNAVAILABLE}
      - {approve: review, as: cleo, refused: FORBIDDEN}
      - {member: critic, groups: [legal]}
      - {seat: cleo, role: approver, at: review, waived: true}
      - {seat: critic, role: approver, at: review}
      - {fail: review}
      - {retry_task: review, agent: critic}
      - {complete: review, output: {verdict: approved}}
      - {hand_over: ben, to: ana, refused: INVALID_INPUT}
      - {member: ana, groups: [legal]}
      - {member: dan, groups: [legal]}
      - {hand_over: ben, at: review, role: approver, to: ana}
      - {away: ana, for: 3d, delegate: dan}
      - expect: {stuck: false, waiting_on: [dan]}

  - name: Holds, moves and transitions
    hold: true
    priority: high
    script:
      - expect: {run: PENDING, waiting_for: [ON_HOLD]}
      - {transition_run: RUNNING}
      - {transition: draft, to: RUNNING}
      - {transition: draft, to: SUCCEEDED, output: text}
      - {signal: built, payload: early}
      - {approve: review, as: ben}
      - {retry: latest, move: true, refused: INVALID_INPUT}
      - {revise: gate-2.yaml}
      - {retry: latest, move: true}
      - {approve: review, as: cleo}
      - expect: {outputs: {built: early}, context: {publish: {text: text}}}
      - {fail: publish, error: No access}
      - {cancel: Too late, force: true, refused: INVALID_STATE}

  - name: Children
    script:
      - {start: alone, workflow: job, as: ana, refused: FORBIDDEN}
      - {start: other, workflow: many, as: ana, input: [a, b]}
      - {expect: {input: b}, in: other/each/1}
      - {complete: work, in: other/each/1}
      - {complete: work, in: other/each/*}
      - {expect: {run: SUCCEEDED}, in: other/each/*}
      - {expect: {children: {each: {total: 2, succeeded: 2, failed: 0}, last: {running: 1}}}, in: other}
      - {cancel: null, in: other/last}
      - {expect: {run: FAILED}, in: other}
      - expect: {run: RUNNING}
