package workflow

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/quorate-project/quorate/internal/definition"
	"github.com/quorate-project/quorate/internal/definition/pattern"
	"github.com/quorate-project/quorate/internal/definition/schema"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/jsontext"
	"github.com/quorate-project/quorate/internal/limits"
	"github.com/quorate-project/quorate/internal/member"
)

// maxAnswerSchemaBytes keeps a question's schema quick to compile, which is done while its run is locked.
const maxAnswerSchemaBytes = 8 << 10

// Ask ends an attempt with a question for a person.
type Ask struct {
	Fence
	Text string
	// ToID is empty for the run's starter.
	ToID                     string
	AnswerSchema, Checkpoint jsontext.Value
	Usage                    *Usage
}

// Prepare implements Command.
func (c *Ask) Prepare(check *limits.Checker) uuid.UUID {
	if check.Comment("text", &c.Text); strings.TrimSpace(c.Text) == "" {
		check.Refuse(fault.Invalid("text", "say what the question is"))
	}
	c.Usage.check(check)
	check.Payload("checkpoint", c.Checkpoint)
	check.Payload("answerSchema", c.AnswerSchema)
	if len(c.AnswerSchema) > maxAnswerSchemaBytes {
		check.Refuse(fault.New(fault.LimitExceeded, "answerSchema is at most %d bytes, not %d", maxAnswerSchemaBytes, len(c.AnswerSchema)).With("field", "answerSchema"))
	} else if _, err := compileAnswerSchema(c.AnswerSchema); err != nil {
		check.Refuse(err)
	}
	return c.run(check)
}

// compileAnswerSchema returns nil for null.
func compileAnswerSchema(text jsontext.Value) (*definition.Schema, error) {
	if text.IsNull() {
		return nil, nil
	}
	compiled, mistakes := schema.Compile(text, pattern.NewSet())
	if compiled == nil {
		return nil, fault.Invalid("answerSchema", "answerSchema is not a valid JSON Schema: %s", mistakes[0].Message)
	}
	return compiled, nil
}

func (c *Ask) apply(t *turn) error {
	attempt, step, task, err := c.find(t)
	switch {
	case err != nil:
		return err
	case task == nil:
		if asked := t.stepByKey(attempt.Step.StepKey); asked != nil {
			t.answerQuestion = 1 + slices.IndexFunc(asked.Questions, func(q Question) bool { return q.Attempt == attempt.Serial })
		}
		return repeatOf(attempt, AttemptAsked)
	case task.SeatNumber != 0:
		return fault.Invalid("taskRunId", "a review task cannot ask; request changes, and put the question in the comment")
	case !step.runByAgent():
		return fault.Invalid("taskRunId", "%q is a person's task, and only an agent's task asks", t.name(step))
	case len(step.Questions) >= t.env.Limits.Questions:
		return limits.Exceeded("max-questions", t.env.Limits.Questions, "%q has asked %d questions in this round, so finish or fail the task", t.name(step), len(step.Questions))
	}
	person, err := c.addressee(t)
	if err != nil {
		return err
	}
	t.recordUsage(attempt, c.Usage)
	t.endAttempt(task, AttemptAsked, "").Answered = true
	task.PreviousError, step.Since, step.DeadlineAt = "", t.env.Now, time.Time{}
	t.answerQuestion = len(step.Questions) + 1
	step.Questions = append(slices.Clip(step.Questions), Question{
		Number: t.answerQuestion, Attempt: attempt.Serial, AskedByID: t.actor.ID, AskedOfID: person.ID, AskedAt: t.env.Now,
		Wording: t.keep(jsontext.Must(c.Text)), Schema: t.keep(c.AnswerSchema),
	})
	if !c.Checkpoint.IsNull() {
		step.replaceItem(ContextItem{Name: "checkpoint", Source: SourceCheckpoint, Blob: t.keep(c.Checkpoint)})
	}
	t.emit(Event{Type: QuestionAsked, Step: step.Key(), MemberID: person.ID}, "%s asked %s a question at %q", t.actor.Handle, person.Handle, t.name(step))
	t.setStatus(step, StepWaiting)
	return nil
}

// addressee gives one refusal for a member who does not exist and one who may not read the run.
func (c *Ask) addressee(t *turn) (*member.Member, error) {
	person := t.member(t.CreatedByID)
	if c.ToID != "" {
		person, _ = t.memberNamed("toId", c.ToID)
	}
	switch {
	case person == nil || t.requireReader(t.access(), person) != nil:
		return nil, fault.Invalid("toId", "%q is nobody who can read this run; ask someone who can", summarize(c.ToID))
	case person.IsAgent():
		return nil, fault.Invalid("toId", "%s is an agent, and only a person can be asked; name one in toId", person.Handle)
	case !person.Active:
		return nil, fault.Invalid("toId", "%s is inactive; name someone else in toId", person.Handle)
	}
	return person, nil
}

// replaceItem puts an item into an open step's context, in place of any from the same source.
func (s *Step) replaceItem(item ContextItem) {
	s.Given = withItem(only(s.Given, func(other ContextItem) bool { return other.Source != item.Source }), item)
}

// AnswerQuestion gives a question its answer, and makes the task ready again.
type AnswerQuestion struct {
	QuestionID string
	Answer     jsontext.Value
}

// Prepare implements Command.
func (c *AnswerQuestion) Prepare(check *limits.Checker) uuid.UUID {
	check.Payload("answer", c.Answer)
	check.Comment("answer", new(string(c.Answer)))
	return runOf(check, id.Question, "question", c.QuestionID)
}

// Access implements Command. A viewer may answer what they were asked.
func (*AnswerQuestion) Access() (member.Access, string) {
	return member.AccessViewer, "answering a question"
}

func (c *AnswerQuestion) apply(t *turn) error {
	parsed, _ := id.Question.Parse(c.QuestionID)
	step, number := t.stepByKey(RefOf(parsed).StepKey), parsed.Numbers[2]
	if step == nil || number < 1 || number > len(step.Questions) {
		return NotFound("question", c.QuestionID)
	}
	question := step.Questions[number-1]
	if question.AskedOfID != t.actor.ID {
		if err := t.require(member.AccessEditor, "answering a question that someone else was asked"); err != nil {
			return err
		}
	}
	t.answerStep, t.answerQuestion = step.Key(), number
	switch {
	case question.Dropped:
		return fault.New(fault.StepClosed, "%q has ended or has another runner, so this question needs no answer", t.name(step))
	case question.open():
	case bytes.Equal(canonical(t.read(question.Reply)), canonical(c.Answer)):
		return nil
	default:
		return fault.New(fault.InvalidState, "%s has already answered this question, and the first answer stands", t.member(question.AnsweredByID).Handle)
	}
	if err := c.check(t.read(question.Schema)); err != nil {
		return err
	}
	question.Reply, question.AnsweredByID, question.AnsweredAt = t.keep(c.Answer), t.actor.ID, t.env.Now
	step.replaceQuestion(question)
	step.replaceItem(ContextItem{Name: "answers", Source: SourceAnswers, Blob: t.keep(t.answersAt(step))})
	step.Tasks[0].ReadyAt, step.Since = t.env.Now, t.env.Now
	t.emit(Event{Type: QuestionAnswered, Step: step.Key(), MemberID: t.actor.ID}, "%s answered the question at %q", t.actor.Handle, t.name(step))
	t.setStatus(step, StepReady)
	return nil
}

func (c *AnswerQuestion) check(schemaText jsontext.Value) error {
	shape, err := compileAnswerSchema(schemaText)
	if err != nil {
		return err
	}
	if shape != nil {
		if err := shape.Validate(c.Answer); err != nil {
			return schema.WithMismatches(fault.Invalid("answer", "the answer does not meet the question's schema: %v", err), err)
		}
		return nil
	}
	var text string
	if json.Unmarshal(c.Answer, &text) != nil || strings.TrimSpace(text) == "" {
		return fault.Invalid("answer", "this question has no schema, so its answer must be some text")
	}
	return nil
}

// answersAt lists a step's answered questions as its context shows them.
func (t *turn) answersAt(step *Step) jsontext.Value {
	type exchange struct {
		Question jsontext.Value `json:"question"`
		Answer   jsontext.Value `json:"answer"`
		By       string         `json:"by"`
	}
	var exchanges []exchange
	for _, question := range step.Questions {
		if !question.Dropped {
			exchanges = append(exchanges, exchange{t.read(question.Wording), t.read(question.Reply), t.member(question.AnsweredByID).Handle})
		}
	}
	return jsontext.Must(exchanges)
}
