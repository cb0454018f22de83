package trigger

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/quorate-project/quorate/internal/definition"
)

// clockTolerance is how far a signed timestamp may be from the server's clock.
const clockTolerance = 5 * time.Minute

// verifier checks a sender's proof. The body is written to it as it arrives, so that one too large to keep can still be verified.
type verifier struct {
	io.Writer
	// verified may be called once the whole body has been written.
	verified func() bool
}

// newVerifier returns false for a request that no body could make valid.
func newVerifier(sender definition.Sender, secret string, header http.Header, now time.Time) (verifier, bool) {
	switch {
	case secret == "":
		return verifier{}, false
	case sender == definition.GitHubSender:
		return verifyGitHub(secret, header)
	case sender == definition.StandardSender:
		return verifyStandard(secret, header, now)
	case sender == definition.TokenSender:
		scheme, token, _ := strings.Cut(header.Get("Authorization"), " ")
		given, want := sha256.Sum256([]byte(strings.TrimSpace(token))), sha256.Sum256([]byte(secret))
		return verifier{io.Discard, func() bool { return true }}, strings.EqualFold(scheme, "Bearer") && hmac.Equal(given[:], want[:])
	}
	return verifier{}, false
}

func verifyGitHub(secret string, header http.Header) (verifier, bool) {
	digits, named := strings.CutPrefix(header.Get("X-Hub-Signature-256"), "sha256=")
	given, err := hex.DecodeString(digits)
	mac := hmac.New(sha256.New, []byte(secret))
	return verifier{mac, func() bool { return hmac.Equal(given, mac.Sum(nil)) }}, named && err == nil
}

// verifyStandard follows Standard Webhooks, whose own library can verify only a body that is held whole.
func verifyStandard(secret string, header http.Header, now time.Time) (verifier, bool) {
	messageID, timestamp := header.Get(standardwebhooks.HeaderWebhookID), header.Get(standardwebhooks.HeaderWebhookTimestamp)
	key, keyErr := base64.StdEncoding.DecodeString(strings.TrimPrefix(secret, "whsec_"))
	seconds, timeErr := strconv.ParseUint(timestamp, 10, 40)
	if keyErr != nil || timeErr != nil || messageID == "" || now.Sub(time.Unix(int64(seconds), 0)).Abs() > clockTolerance {
		return verifier{}, false
	}
	mac := hmac.New(sha256.New, key)
	_, _ = io.WriteString(mac, messageID+"."+timestamp+".")
	return verifier{mac, func() bool {
		want := []byte("v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil)))
		return slices.ContainsFunc(strings.Fields(header.Get(standardwebhooks.HeaderWebhookSignature)), func(given string) bool {
			return hmac.Equal([]byte(given), want)
		})
	}}, true
}

// deliveryID is what the sender calls the delivery, or empty. A sender's own header comes first, so that no other can pass a signed ID by.
func deliveryID(sender definition.Sender, header http.Header) string {
	names := []string{"Idempotency-Key", standardwebhooks.HeaderWebhookID, "X-GitHub-Delivery"}
	switch sender {
	case definition.GitHubSender:
		slices.Reverse(names)
	case definition.StandardSender:
		names = names[1:]
	case definition.TokenSender:
	}
	for _, name := range names {
		if value := header.Get(name); value != "" {
			return value
		}
	}
	return ""
}
