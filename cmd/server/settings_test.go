package main

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"github.com/quorate-project/quorate/internal/pgtest"
)

func bound() (*settings, *pflag.FlagSet) {
	s, flags := defaultSettings(), pflag.NewFlagSet("test", pflag.ContinueOnError)
	s.bindShared(flags)
	s.bindServing(flags)
	return s, flags
}

func parse(env map[string]string, args ...string) (*settings, error) {
	s, flags := bound()
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	return s, s.complete(flags, func(name string) string { return env[name] })
}

func TestFlagsWinOverVariables(t *testing.T) {
	s, err := parse(map[string]string{
		"QUORATE_ADDR":              "127.0.0.1:1",
		"QUORATE_MAX_PAYLOAD_BYTES": "2 MiB",
		"QUORATE_RETENTION":         "90d",
		"QUORATE_ALLOWED_ORIGINS":   "https://a.example, https://*.b.example",
		"QUORATE_MAX_SEATS":         "",
		"DATABASE_URL":              "postgres:///quorate\n",
	}, "--addr=127.0.0.1:2")
	must(t, err)
	got := []any{s.addr, s.Limits.PayloadBytes, s.Retention, s.HTTP.AllowedOrigins, s.Limits.Seats, s.DatabaseURL}
	want := []any{"127.0.0.1:2", 2 << 20, 90 * 24 * time.Hour, []string{"https://a.example", "https://*.b.example"}, 1000, "postgres:///quorate"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for name, text := range map[string]string{
		"max-seats":         "0",
		"max-request-bytes": "8MB",
		"read-timeout":      "0",
		"retention":         "-1h",
		"shutdown-delay":    "5",
		"skip-migrations":   "perhaps",
		"log-format":        "xml",
		"log-level":         "loud",
		"tls-key":           "key.pem",
		"listen-url":        "postgres:///direct",
		"allowed-origins":   "https://a.example/app",
		"oidc-audience":     "quorate",
	} {
		_, flagErr := parse(nil, "--"+name+"="+text)
		_, variableErr := parse(map[string]string{variableOf(name): text})
		for _, err := range []error{flagErr, variableErr} {
			if err == nil || !strings.Contains(err.Error(), name) && !strings.Contains(err.Error(), variableOf(name)) {
				t.Errorf("%s=%s: got %v, want an error that names it", name, text, err)
			}
		}
	}
}

// TestEveryFieldHasAFlag sets every flag to something new, and looks for a field that stayed as it was.
func TestEveryFieldHasAFlag(t *testing.T) {
	s, flags := bound()
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Value.Set("7777") != nil && flag.Value.Set("7777s") != nil {
			must(t, flag.Value.Set("true"))
		}
	})
	var compare func(path string, before, after reflect.Value)
	compare = func(path string, before, after reflect.Value) {
		switch before.Kind() {
		case reflect.Struct:
			for i := range before.NumField() {
				compare(path+"."+before.Type().Field(i).Name, before.Field(i), after.Field(i))
			}
		case reflect.Pointer, reflect.Interface, reflect.Func: // wiring, not settings
		default:
			if fmt.Sprint(before) == fmt.Sprint(after) {
				t.Errorf("no flag sets %s", path)
			}
		}
	}
	compare("settings", reflect.ValueOf(*defaultSettings()), reflect.ValueOf(*s))
}

func TestTheManualListsEverySetting(t *testing.T) {
	_, flags := bound()
	table := "| flag | default | meaning |\n| --- | --- | --- |\n"
	flags.VisitAll(func(flag *pflag.Flag) {
		meaning := strings.TrimSuffix(flag.Usage, " ["+variableOf(flag.Name)+"]")
		table += fmt.Sprintf("| `--%s` | %s | %s. |\n", flag.Name, flag.DefValue, meaning)
	})
	if !strings.Contains(readFile(t, repoRoot, "docs/operations.md"), "\n"+table+"\n") {
		t.Errorf("the table of settings in docs/operations.md should read:\n\n%s", table)
	}
}

func TestTheManualListsEveryMetric(t *testing.T) {
	t.Parallel()
	s := start(t, command(t, externalAt(pgtest.NewDatabase(t))))
	served := regexp.MustCompile(`(?m)^# TYPE (quorate_\w+)`).FindAllStringSubmatch(s.get(t, "/metrics"), -1)
	if len(served) == 0 {
		t.Fatal("the server has no metrics")
	}
	manual := readFile(t, repoRoot, "docs/operations.md")
	for _, metric := range served {
		if !strings.Contains(manual, "| `"+metric[1]+"` |") {
			t.Errorf("docs/operations.md does not list %s", metric[1])
		}
	}
}
