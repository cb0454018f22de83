steps: {step_id: work, target: bot, prompt: Go.}
