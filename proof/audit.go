package proof

import (
	"encoding/base64"
	"encoding/json"
	"time"

	"github.com/secure-systems-lab/go-securesystemslib/dsse"
)

// Entry is one change to a space. Its statement is the JSON text that the server wrote of it, and its hash is that text's [Digest].
type Entry struct {
	// Seq is 1, 2, 3 and so on within the space.
	Seq int       `json:"seq"`
	At  time.Time `json:"at"`
	// Actor is nil when the server or its command line acted.
	Actor *Member `json:"actor"`
	// TokenID is the actor's credential. It is empty for single sign-on.
	TokenID   string `json:"tokenId,omitempty"`
	Action    string `json:"action"`
	SubjectID string `json:"subjectId"`
	Message   string `json:"message"`
	// Before and After hold the fields that changed. Before is null for something new.
	Before json.RawMessage `json:"before"`
	After  json.RawMessage `json:"after"`
	Space  Space           `json:"space"`
	// Previous is the hash of the entry before, and empty in the first.
	Previous string `json:"previous"`
}

// Checkpoint says where a space's log ended at some time, so that entries cannot be dropped from its end unseen.
type Checkpoint struct {
	Space Space     `json:"space"`
	At    time.Time `json:"at"`
	// Entries is the newest entry's Seq, and Head is its hash.
	Entries int    `json:"entries"`
	Head    string `json:"head"`
}

// SignEntry returns the envelope around an entry's statement.
func (s *Signer) SignEntry(statement string) (string, error) {
	return s.sign(entryType, []byte(statement))
}

// SignCheckpoint returns the envelope around a checkpoint.
func (s *Signer) SignCheckpoint(checkpoint Checkpoint) (string, error) {
	payload, err := json.Marshal(checkpoint)
	if err != nil {
		return "", err
	}
	return s.sign(checkpointType, payload)
}

// envelopeField is the field of an exported line that holds its envelope.
const envelopeField = "envelope"

// EntryLine returns an entry as an export has it: the fields of its statement, for people and tools to read, and
// its envelope. An entry that was not signed has the empty envelope, and is given one with no signature.
func EntryLine(statement, envelope string) (map[string]json.RawMessage, error) {
	if envelope == "" {
		text, err := json.Marshal(dsse.Envelope{PayloadType: entryType, Payload: base64.StdEncoding.EncodeToString([]byte(statement)), Signatures: []dsse.Signature{}})
		if err != nil {
			return nil, err
		}
		envelope = string(text)
	}
	return line([]byte(statement), envelope), nil
}

// CheckpointLine returns the first line of an export, given the checkpoint's envelope, and what the checkpoint says. It checks nothing.
func CheckpointLine(envelope string) (fields map[string]json.RawMessage, checkpoint Checkpoint, err error) {
	var parsed dsse.Envelope
	if err := json.Unmarshal([]byte(envelope), &parsed); err != nil {
		return nil, checkpoint, err
	}
	payload, err := parsed.DecodeB64Payload()
	if err == nil {
		err = json.Unmarshal(payload, &checkpoint)
	}
	return line(payload, envelope), checkpoint, err
}

// line also takes an entry that was damaged in the database, so that the rest can be exported and VerifyLog can name it.
func line(statement []byte, envelope string) map[string]json.RawMessage {
	var fields map[string]json.RawMessage
	if json.Unmarshal(statement, &fields) != nil || fields == nil {
		fields = map[string]json.RawMessage{}
	}
	if json.Valid([]byte(envelope)) {
		fields[envelopeField] = json.RawMessage(envelope)
	}
	return fields
}
