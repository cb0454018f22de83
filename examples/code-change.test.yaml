workflow: code-change.yaml

members:
  ana: {groups: [maintainers]}
  coder: {agent: true}
  ci: {agent: true}
  critic: {agent: true, groups: [review-agents, maintainers]}

cases:
  - name: Tests and critique run side by side, and only a person signs off
    script:
      - {complete: implement, output: "+fix"}
      - expect: {waiting_on: [ci, critic]}
      - {complete: critique, output: {verdict: approved}}
      - {complete: test, output: All green}
      - {approve: sign-off, as: critic, refused: NOT_SEATED}
      - {approve: sign-off, as: ana}
      - {complete: merge, output: "https://example.com/commit/1"}
      - expect: {run: SUCCEEDED, result: "https://example.com/commit/1"}

  - name: A maintainer's request goes back to the coder, and all is checked again
    script:
      - {complete: implement, output: "+fix"}
      - {approve: critique, as: critic}
      - {complete: test}
      - {request_changes: sign-off, as: ana, comment: Add a test.}
      - {complete: implement, output: "+fix +test"}
      - expect: {steps: {test: READY, critique: WAITING, sign-off: PENDING}, rounds: {implement: 2, test: 2}}

  - name: The coder may ask whoever started the run
    started_by: ana
    script:
      - {ask: implement, text: "Keep the old flag?"}
      - {wait: 2d}
      - expect: {waiting_on: [ana], waiting_for: [ANSWER]}
      - {answer: implement, with: Keep it.}
      - expect:
          context:
            implement:
              answers: [{question: "Keep the old flag?", answer: Keep it., by: ana}]
