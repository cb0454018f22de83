package httpapi

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/quorate-project/quorate/internal/engine"
	"github.com/quorate-project/quorate/internal/fault"
	"github.com/quorate-project/quorate/internal/id"
	"github.com/quorate-project/quorate/internal/trigger"
)

// serveHook answers a delivery to a webhook trigger.
func (s *Server) serveHook(w http.ResponseWriter, httpRequest *http.Request) {
	r := s.newRequest(requestID(httpRequest.Header), "http", httpRequest.Header)
	defer r.memory.release()
	ctx, cancel := context.WithTimeout(httpRequest.Context(), s.config.ReadTimeout+s.config.RequestTimeout)
	defer cancel()
	received, err := s.receiveHook(ctx, httpRequest, r)

	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(s.config.WriteTimeout))
	w.Header().Set(requestIDHeader, r.id)
	answer := func(status int, body map[string]any) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(body)
	}
	switch err = cmp.Or(err, received.Refusal); {
	case trigger.Ignored(err):
		w.WriteHeader(http.StatusNoContent)
	case err != nil:
		known := s.explain(ctx, r, err)
		if known.Code == fault.Unavailable {
			w.Header().Set("Retry-After", "1")
		}
		answer(statusOfHookRefusal(known), map[string]any{"code": known.Code, "message": known.Message})
	case received.Repeat:
		answer(http.StatusOK, map[string]any{"runId": id.Run.Format(received.RunID)})
	default:
		answer(http.StatusAccepted, map[string]any{"runId": id.Run.Format(received.RunID)})
	}
}

func (s *Server) receiveHook(ctx context.Context, httpRequest *http.Request, r *request) (engine.Received, error) {
	if err := s.admission.hooks.enter(); err != nil {
		s.metrics.shed.WithLabelValues(s.admission.hooks.setting).Inc()
		return engine.Received{}, err
	}
	defer s.admission.hooks.leave()
	return s.config.Triggers.Receive(ctx, trigger.Request{
		Space: httpRequest.PathValue("space"), Workflow: httpRequest.PathValue("workflow"), Name: httpRequest.PathValue("name"),
		Header: httpRequest.Header, Body: httpRequest.Body, Reserve: r.memory.grow,
	})
}

// statusOfHookRefusal gives 409 where the delivery is sound, but the workflow cannot start a run as it is now.
func statusOfHookRefusal(refusal *fault.Error) int {
	switch refusal.Code {
	case fault.ParseFailed:
		return http.StatusBadRequest
	case fault.LimitExceeded:
		return http.StatusRequestEntityTooLarge
	case fault.InvalidInput:
		return http.StatusUnprocessableEntity
	case fault.Forbidden:
		return http.StatusConflict
	default:
		return cmp.Or(statusOf(refusal), http.StatusConflict)
	}
}
