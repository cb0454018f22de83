package proof

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"

	"github.com/secure-systems-lab/go-securesystemslib/dsse"
)

// LogOptions says what an audit log must meet, besides being whole and unchanged.
type LogOptions struct {
	// Space, unless empty, is the slug or ID that the log's space must have.
	Space string
	// Head, unless empty, is the Head of an earlier checkpoint. The log must still have that entry,
	// which shows that it was not rolled back and continued.
	Head string
	// AllowUnsigned accepts entries that were written with no signing key. The chain shows that such
	// an entry has not changed since the next signed one, but not that the server wrote it.
	AllowUnsigned bool
}

// Log describes an audit log that has been verified.
type Log struct {
	Checkpoint
	// Unsigned counts the entries that have no signature.
	Unsigned int `json:"unsigned"`
}

// ErrUnsigned is why a log with an unsigned entry is refused, unless LogOptions allow it.
var ErrUnsigned = errors.New("it has no signature: the server had no key then, or someone wrote it into the database")

// VerifyLog checks an export of an audit log: a checkpoint, and then every entry from the newest to the first.
// Its error names the first entry that was changed or removed.
func (keys Keys) VerifyLog(export io.Reader, options LogOptions) (*Log, error) {
	lines, log := json.NewDecoder(export), &Log{}
	if err := keys.readCheckpoint(lines, &log.Checkpoint); err != nil {
		return nil, err
	}
	if !log.Space.is(options.Space) {
		return nil, fmt.Errorf("the log is of the space %q, not %q", log.Space.Slug, options.Space)
	}
	// Each entry names the hash of the next one that is read.
	want, sawHead := log.Head, options.Head == ""
	for seq := log.Entries; seq > 0; seq-- {
		line, err := readLine(lines)
		if errors.Is(err, io.EOF) {
			return nil, missing(1, seq)
		}
		var entry Entry
		var hash string
		if err == nil {
			hash, err = keys.openLine(line, entryType, options.AllowUnsigned, &entry)
		}
		switch {
		case err != nil:
			return nil, fmt.Errorf("entry %d: %w", seq, err)
		case entry.Seq < seq && entry.Space == log.Space:
			return nil, missing(entry.Seq+1, seq)
		case entry.Seq != seq || entry.Space != log.Space || hash != want:
			return nil, fmt.Errorf("entry %d was changed or replaced: its hash is not the one that the chain has for it", seq)
		case len(line.envelope.Signatures) == 0:
			log.Unsigned++
		}
		want, sawHead = entry.Previous, sawHead || hash == options.Head
	}
	if _, err := readLine(lines); !errors.Is(err, io.EOF) {
		return nil, errors.New("something follows the log's first entry, which should end the export")
	}
	if !sawHead {
		return nil, fmt.Errorf("no entry has the hash %s: the log was rolled back since that was its head, or it is another log", options.Head)
	}
	return log, nil
}

func missing(from, to int) error {
	if from == to {
		return fmt.Errorf("entry %d was removed", to)
	}
	return fmt.Errorf("entries %d to %d were removed", from, to)
}

// is reports whether a pin, which may be empty, names the space.
func (s Space) is(pin string) bool { return pin == "" || pin == s.Slug || pin == s.ID }

func (keys Keys) readCheckpoint(lines *json.Decoder, checkpoint *Checkpoint) error {
	line, err := readLine(lines)
	if errors.Is(err, io.EOF) || err == nil && line.envelope.PayloadType == entryType {
		return errors.New("the log does not start with a signed checkpoint: the export was filtered, its start was removed, or the server has no signing key")
	}
	if err == nil {
		_, err = keys.openLine(line, checkpointType, false, checkpoint)
	}
	if err != nil {
		return fmt.Errorf("the checkpoint: %w", err)
	}
	return nil
}

// exportLine is one line of an export, split into its envelope and the fields that repeat the payload.
type exportLine struct {
	envelope dsse.Envelope
	shown    map[string]any
}

func readLine(lines *json.Decoder) (line exportLine, err error) {
	var text json.RawMessage
	if err := lines.Decode(&text); err != nil {
		return line, err
	}
	var parts struct{ Envelope dsse.Envelope }
	if err := errors.Join(json.Unmarshal(text, &parts), json.Unmarshal(text, &line.shown)); err != nil {
		return line, errors.New("it is not an object with an envelope")
	}
	delete(line.shown, envelopeField)
	line.envelope = parts.Envelope
	return line, nil
}

// openLine checks a line's signature and that its fields are the payload's. It decodes the payload, and returns its hash.
func (keys Keys) openLine(line exportLine, payloadType string, allowUnsigned bool, into any) (hash string, err error) {
	var payload []byte
	switch unsigned := len(line.envelope.Signatures) == 0 && line.envelope.PayloadType == entryType; {
	case unsigned && allowUnsigned:
		payload, err = line.envelope.DecodeB64Payload()
	case unsigned:
		err = ErrUnsigned
	default:
		payload, err = keys.open(payloadType, &line.envelope)
	}
	if err != nil {
		return "", err
	}
	var signed map[string]any
	if json.Unmarshal(payload, &signed) != nil || !reflect.DeepEqual(signed, line.shown) {
		return "", errors.New("it was changed: its fields differ from those in its envelope")
	}
	return Digest(payload), json.Unmarshal(payload, into)
}
