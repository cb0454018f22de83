package proof

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/secure-systems-lab/go-securesystemslib/dsse"
)

// The payload types. A signature covers the type, so no payload can pass for one of another kind.
const (
	receiptType    = "application/vnd.in-toto+json"
	entryType      = "application/vnd.quorate.audit-entry.v1+json"
	checkpointType = "application/vnd.quorate.audit-checkpoint.v1+json"
)

// sign returns a DSSE envelope as JSON text.
func (s *Signer) sign(payloadType string, payload []byte) (string, error) {
	signer, err := dsse.NewEnvelopeSigner(dsseKey(*s))
	if err != nil {
		return "", err
	}
	envelope, err := signer.SignPayload(context.Background(), payloadType, payload)
	if err != nil {
		return "", err
	}
	text, err := json.Marshal(envelope)
	return string(text), err
}

// open checks an envelope's type and signature, and returns its payload.
func (keys Keys) open(payloadType string, envelope *dsse.Envelope) ([]byte, error) {
	if envelope.PayloadType != payloadType {
		return nil, fmt.Errorf("its payloadType is %q, not %s", envelope.PayloadType, payloadType)
	}
	if len(envelope.Signatures) == 0 {
		return nil, errors.New("it is not signed")
	}
	verifiers := make([]dsse.Verifier, len(keys))
	for i, key := range keys {
		verifiers[i] = dsseKey{Key: key}
	}
	verifier, err := dsse.NewEnvelopeVerifier(verifiers...)
	if err != nil {
		return nil, errors.New("no key was given to check it with")
	}
	_, payload, err := verifier.VerifyAndDecode(context.Background(), envelope)
	if err == nil {
		return payload, nil
	}
	if named := envelope.Signatures[0].KeyID; named != "" && !slices.ContainsFunc(keys, func(key Key) bool { return key.ID == named }) {
		return nil, fmt.Errorf("it names the key %s, which is not among those given", named)
	}
	return nil, errors.New("its signature does not match, so it was changed after it was signed")
}
