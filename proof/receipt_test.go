package proof

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"os"
	"regexp"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(path string) string { return string(must(os.ReadFile(path))) }

func privatePEM(key any) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: privateBlock, Bytes: must(x509.MarshalPKCS8PrivateKey(key))}))
}

func signerFrom(phrase string) *Signer {
	seed := sha256.Sum256([]byte(phrase))
	return must(ParseSigner([]byte(privatePEM(ed25519.NewKeyFromSeed(seed[:])))))
}

func wantError(t *testing.T, name string, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got the error %v, want %q", name, err, want)
	}
}

// The vector was signed with OpenSSL. Ed25519 is deterministic, so signing it again must give the same bytes.
func TestTheDocumentedVector(t *testing.T) {
	signer, envelope := signerFrom("quorate test vector"), strings.TrimSpace(read("testdata/receipt.json"))
	if signer.PEM() != read("testdata/quorate.pem") {
		t.Errorf("the public key is\n%s", signer.PEM())
	}
	documented := regexp.MustCompile("(?s)<!-- vector -->\n```json\n(.*?)```").FindStringSubmatch(read("../docs/receipts.md"))[1]
	var payload bytes.Buffer
	if err := json.Compact(&payload, []byte(documented)); err != nil || !strings.Contains(envelope, base64.StdEncoding.EncodeToString(payload.Bytes())) {
		t.Errorf("the documented statement is not the envelope's payload (%v)", err)
	}
	receipt := must(Keys{signer.Key}.OpenReceipt([]byte(envelope)))
	if again := must(signer.SignReceipt(*receipt)); again != envelope {
		t.Errorf("signed again, it is\n%s", again)
	}
	if receipt.Subjects[0] != NewSubject("patch", read("testdata/patch.diff")) {
		t.Errorf("the subject is %v", receipt.Subjects[0])
	}
}

func TestOnlyAValidApprovalPassesItsGate(t *testing.T) {
	signer, other, approved := signerFrom("quorate test vector"), signerFrom("another"), read("testdata/receipt.json")
	keys := Keys{signerFrom("earlier").Key, signer.Key}
	edited := func(by *Signer, edit func(*Review)) string {
		receipt := must(keys.OpenReceipt([]byte(approved)))
		edit(&receipt.Review)
		return must(by.SignReceipt(*receipt))
	}
	field := func(envelope, name string) string {
		return regexp.MustCompile(`"` + name + `":"[^"]*"`).FindString(envelope)
	}
	rejected := edited(signer, func(r *Review) { r.Outcome = "rejected" })
	critique := edited(signer, func(r *Review) { r.Step, r.Outcome = "critique", "rejected" })
	forged := edited(other, func(*Review) {})
	const run = "run_019b5600000070008000000000000003"
	pinned := Gate{Space: "default", Workflow: "code-change", Step: "sign-off", Runs: []string{"run_retry", run}, Files: map[string]string{"patch": Digest(read("testdata/patch.diff"))}}
	for name, c := range map[string]struct {
		envelopes string
		gate      Gate
		want      string
	}{
		"pinned":                     {approved, pinned, ""},
		"by IDs":                     {approved, Gate{Space: "spc_019b5600000070008000000000000001", Workflow: "wf_019b5600000070008000000000000002"}, ""},
		"beside another step's":      {critique + "\n" + approved, pinned, ""},
		"with no step named":         {critique + "\n" + approved, Gate{}, `"critique" is not an approval`},
		"beside its own rejection":   {approved + rejected, pinned, "its outcome is rejected"},
		"another space":              {approved, Gate{Space: "demo"}, `from the space "default", not "demo"`},
		"another workflow":           {approved, Gate{Workflow: "refund"}, `from the workflow "code-change", not "refund"`},
		"another step":               {approved, Gate{Step: "pay"}, `no receipt of the step "pay", only of sign-off`},
		"another run":                {approved, Gate{Runs: []string{"run_other"}}, "is from " + run},
		"another file":               {approved, Gate{Files: map[string]string{"evil.diff": Digest("evil")}}, "does not cover evil.diff"},
		"nothing":                    {" \n", Gate{}, "there is no receipt"},
		"another key":                {forged, Gate{}, "names the key " + other.ID},
		"another key under our name": {strings.Replace(forged, other.ID, signer.ID, 1), Gate{}, "signature does not match"},
		"a swapped payload":          {strings.Replace(rejected, field(rejected, "payload"), field(approved, "payload"), 1), Gate{}, "signature does not match"},
		"no signature":               {approved[:strings.Index(approved, `"signatures"`)] + `"signatures":[]}`, Gate{}, "not signed"},
		"an audit entry":             {must(signer.SignEntry("{}")), Gate{}, "its payloadType is"},
		"another statement":          {must(signer.sign(receiptType, []byte(`{"predicate":{"outcome":"approved"}}`))), Gate{}, "not a statement of the type"},
		"other JSON":                 {`{"outcome": "approved"}`, Gate{}, "not a DSSE envelope"},
		"cut short":                  {approved[:200], Gate{}, "cannot be read as JSON"},
	} {
		_, err := keys.VerifyReceipts(strings.NewReader(c.envelopes), c.gate)
		wantError(t, name, err, c.want)
	}
	_, err := Keys{}.OpenReceipt([]byte(approved))
	wantError(t, "no key", err, "no key was given")
}

func TestKeysAsPeopleHaveThem(t *testing.T) {
	private, public := string(must(GenerateKey())), read("testdata/quorate.pem")
	for text, want := range map[string]string{
		strings.ReplaceAll("# ours\n"+private+"\n", "\n", "\r\n"): "",
		public:            "holds a public key",
		private + private: "holds 2 keys",
		"secret":          "no key in PEM",
		strings.ReplaceAll(private, "PRIVATE", "ENCRYPTED PRIVATE"): "not an unencrypted PRIVATE KEY",
		strings.ReplaceAll(public, "PUBLIC", "PRIVATE"):             "is damaged",
		privatePEM(must(ecdsa.GenerateKey(elliptic.P256(), nil))):   "not Ed25519",
	} {
		_, err := ParseSigner([]byte(text))
		wantError(t, text, err, want)
	}
	if keys := must(ParseKeys([]byte(private + "# next\n" + public))); len(keys) != 2 || keys[1].PEM() != public {
		t.Errorf("got the keys %v", keys)
	}
}
