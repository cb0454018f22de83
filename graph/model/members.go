package model

import "github.com/quorate-project/quorate/internal/member"

// Node is an object that the node field can fetch.
type Node interface {
	NodeID() string
}

// Member is a *User or an *Agent.
type Member interface {
	Node
	IsAgent() bool
}

// User is a member who is a person.
type User struct{ *member.Member }

// Agent is a member who is a program.
type Agent struct{ *member.Member }

// MemberOf gives a member its type in the schema. Nil stays nil.
func MemberOf(m *member.Member) Member {
	switch {
	case m == nil:
		return nil
	case m.IsAgent():
		return &Agent{m}
	}
	return &User{m}
}
