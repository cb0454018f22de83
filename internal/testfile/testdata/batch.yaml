steps:
  - {step_id: each, type: workflow, workflow: job, for_each: {from_input: ""}}
  - {step_id: last, type: workflow, workflow: job}
