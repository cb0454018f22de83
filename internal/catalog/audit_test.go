package catalog

import (
	"reflect"
	"slices"
	"testing"

	"github.com/quorate-project/quorate/internal/audit"
	"github.com/quorate-project/quorate/internal/blueprint"
	"github.com/quorate-project/quorate/internal/member"
)

// TestTheAuditLogShowsEveryField changes each field in turn, so that a new one cannot be left out of the log unnoticed.
func TestTheAuditLogShowsEveryField(t *testing.T) {
	// These identify a subject, or say when it was made and by whom, as the entry itself does.
	unlogged := []string{"ID", "FoldedHandle", "CreatedAt", "CreatedByID", "UpdatedAt"}
	// SaveMember does not write an absence. SetAway does, and logs it by absenceFields.
	unlogged = append(unlogged, "Absence")
	user, agent, flow := &member.Member{Kind: member.KindUser}, &member.Member{Kind: member.KindAgent}, &blueprint.Workflow{}
	shown := map[string]bool{}
	for subject, fields := range map[any]func() audit.Fields{
		user:  func() audit.Fields { return memberFields(user) },
		agent: func() audit.Fields { return memberFields(agent) },
		flow:  func() audit.Fields { return workflowFields(flow) },
	} {
		var changeEach func(owner reflect.Value)
		changeEach = func(owner reflect.Value) {
			for field, value := range owner.Fields() {
				if slices.Contains(unlogged, field.Name) {
					continue
				}
				before, old := fields(), reflect.ValueOf(value.Interface())
				switch value.Kind() {
				case reflect.Struct:
					changeEach(value)
					continue
				case reflect.String:
					value.SetString("changed")
				case reflect.Bool:
					value.SetBool(true)
				case reflect.Int:
					value.SetInt(7)
				case reflect.Slice:
					value.Set(reflect.MakeSlice(field.Type, 1, 1))
				case reflect.Pointer:
					value.Set(reflect.New(field.Type.Elem()))
				}
				_, _, changed := audit.Difference(before, fields())
				name := owner.Type().Name() + "." + field.Name
				shown[name] = shown[name] || len(changed) > 0
				value.Set(old)
			}
		}
		changeEach(reflect.ValueOf(subject).Elem())
	}
	for name, isShown := range shown {
		if !isShown {
			t.Errorf("a change to %s would not show in the audit log; add it in audit.go", name)
		}
	}
}
