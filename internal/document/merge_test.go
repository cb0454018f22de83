package document

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
	"github.com/vektah/gqlparser/v2/validator"
	"github.com/vektah/gqlparser/v2/validator/rules"
)

var pets = &Compiler{
	Limits: Limits{Tokens: 50_000, Depth: 50, Selections: 5000},
	Schema: gqlparser.MustLoadSchema(&ast.Source{Input: `
		input Where { n: Int, tags: [String!] }
		interface Named { name: String!, friend(n: Int, where: Where): Named }
		type Cat implements Named { name: String!, friend(n: Int, where: Where): Named, lives: Int, toys: [String], rival: Dog }
		type Dog implements Named { name: String!, friend(n: Int, where: Where): Named, tricks: Int, nickname: String, toys: [String!], pack: [Dog] }
		union Pet = Cat | Dog
		type Query { pet: Named, any: Pet }`}),
}

// writer turns a stream of choices into a document that can break no rule except the one on merging fields.
type writer struct {
	choices   []byte
	fragments []string
	// reusable has the names of the finished fragments on each type.
	reusable map[string][]string
}

func (w *writer) choose(n int) int {
	if len(w.choices) == 0 {
		return 0
	}
	choice := int(w.choices[0])
	w.choices = w.choices[1:]
	return choice % n
}

func (w *writer) pick(options ...string) string { return options[w.choose(len(options))] }

func (w *writer) selections(on string, depth int) string {
	var parts []string
	for range 1 + w.choose(2) {
		if on == "Pet" || depth < 4 && w.choose(2) == 1 {
			parts = append(parts, w.fragment(on, depth))
		} else {
			parts = append(parts, w.field(on, depth))
		}
	}
	return "{ " + strings.Join(parts, " ") + " }"
}

func (w *writer) fragment(on string, depth int) string {
	narrowed := w.pick("Named", on)
	if on == "Named" || on == "Pet" {
		narrowed = w.pick("Cat", "Dog", "Named")
	}
	switch earlier := w.reusable[narrowed]; w.choose(4) {
	case 1:
		if len(earlier) > 0 {
			return "..." + w.pick(earlier...)
		}
	case 2:
		body := w.selections(narrowed, depth+1)
		name := fmt.Sprint("F", len(w.fragments))
		w.fragments = append(w.fragments, "fragment "+name+" on "+narrowed+" "+body)
		w.reusable[narrowed] = append(w.reusable[narrowed], name)
		return "..." + name
	}
	return "... on " + narrowed + " " + w.selections(narrowed, depth+1)
}

func (w *writer) field(on string, depth int) string {
	fields := pets.Schema.Types[on].Fields
	field := fields[w.choose(len(fields))]
	leaf := pets.Schema.Types[field.Type.Name()].IsLeafType()
	if !leaf && depth >= 4 {
		return "name"
	}
	text := w.pick("", "", "a: ", "b: ") + field.Name
	if len(field.Arguments) > 0 {
		text += w.pick("", "", "", "(n: 1)", "(n: 2)", "(n: $n)", "(n: 1, where: {})", "(where: {}, n: 1)",
			`(where: {n: 1, tags: ["x"]})`, `(where: {tags: ["x"], n: 1})`, `(where: {n: 1, tags: ["y"]})`)
	}
	if leaf {
		return text
	}
	return text + " " + w.selections(field.Type.Name(), depth+1)
}

// agree compares merger with gqlparser's own rule on the document that the choices describe, and returns their verdict.
func agree(t *testing.T, choices []byte) (valid bool) {
	w := &writer{choices: choices, reusable: map[string][]string{}}
	root := w.choose(2)
	field, on := []string{"pet", "any"}[root], []string{"Named", "Pet"}[root]
	text := fmt.Sprintf("query($n: Int) { used: pet { friend(n: $n) { name } } %s %s %s %s }", field, w.selections(on, 0), field, w.selections(on, 0))
	text += strings.Join(w.fragments, " ")

	tree, err := parser.ParseQuery(&ast.Source{Input: text})
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	conflicts := validator.ValidateWithRules(pets.Schema, tree, rules.NewRules(rules.OverlappingFieldsCanBeMergedRule))
	_, err = pets.Compile(text)
	if err != nil && !strings.Contains(err.Error(), "give one of them an alias") {
		t.Fatalf("%s is refused for another reason: %v", text, err)
	}
	if valid = len(conflicts) == 0; valid != (err == nil) {
		t.Fatalf("%s\nmerger says: %v\ngqlparser says: %v", text, err, conflicts)
	}
	return valid
}

func TestMergingAgreesWithGqlparser(t *testing.T) {
	random, verdicts := rand.NewChaCha8([32]byte{1}), map[bool]int{}
	for range 3000 {
		choices := make([]byte, 100)
		_, _ = random.Read(choices) // never fails
		verdicts[agree(t, choices)]++
	}
	if verdicts[true] < 500 || verdicts[false] < 500 {
		t.Errorf("the documents are too alike: %v", verdicts)
	}
}

func FuzzMerging(f *testing.F) {
	f.Add([]byte("\x01\x01\x00\x02\x01\x00\x01\x02\x03"))
	f.Fuzz(func(t *testing.T, choices []byte) { agree(t, choices[:min(len(choices), 100)]) })
}
