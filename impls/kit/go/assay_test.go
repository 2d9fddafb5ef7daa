package assay

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

func TestEveryRequestGetsOneReply(t *testing.T) {
	Register("trial", func(_ *Request, reply *Reply) (Runner, error) {
		reply.Key(RLWEKey{Label: "secret key", RingDegree: 1024})
		return func(request *Request, reply *Reply) error {
			switch request.Step {
			case "decline":
				return Declined("too large")
			case "panic":
				panic("out of levels")
			case "nan":
				reply.Metrics["error"] = math.NaN()
			}
			reply.Time("encrypt", func() {})
			return nil
		}, nil
	})
	conversation := []struct{ request, status, holds string }{
		{`{"protocol":1,"op":"run"}`, "error", "before any successful setup"},
		{`{"protocol":2,"op":"setup","threads":"all"}`, "error", "unknown protocol version 2"},
		{`[`, "error", "not a JSON object"},
		{`{"protocol":1,"op":"setup","workload":"other"}`, "declined", "no workload"},
		{`{"protocol":1,"op":"setup","workload":"trial"}`, "ok", `"kind":"rlwe"`},
		{`{"protocol":1,"op":"run","step":"decline"}`, "declined", "too large"},
		{`{"protocol":1,"op":"run","step":"panic"}`, "error", "out of levels"},
		{`{"protocol":1,"op":"run","step":"nan"}`, "error", "NaN"},
		{`{"protocol":1,"op":"run"}`, "ok", `"encrypt":{"cpu":`},
	}
	var requests, replies bytes.Buffer
	for _, turn := range conversation {
		requests.WriteString(turn.request + "\n")
	}
	Check(serve(&requests, &replies, "none"))
	for _, turn := range conversation {
		line := Must(replies.ReadBytes('\n'))
		var reply struct{ Status string }
		Check(json.Unmarshal(line, &reply))
		if reply.Status != turn.status || !bytes.Contains(line, []byte(turn.holds)) {
			t.Errorf("%s got %s", turn.request, line)
		}
	}
}

func TestDebugBuildsAreRecognised(t *testing.T) {
	for flags, want := range map[string]bool{"all=-N -l": true, "-N": true, "-l=4": false, "-m": false} {
		if slows(debug.BuildSetting{Key: "-gcflags", Value: flags}) != want {
			t.Errorf("-gcflags=%s should give %v", flags, want)
		}
	}
}

func TestArraysComeBackOrAreRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	reply, data := NewReply(), []int64{1, -2, 3, math.MinInt64, 5, 6}
	Check(Output(reply, "values", data, 2, 3))
	request := &Request{Inputs: reply.Outputs}
	if got := Must(Input[int64](request, "values")); !slices.Equal(got.Data, data) || !slices.Equal(got.Shape, []int{2, 3}) {
		t.Errorf("read %v", got)
	}
	if _, err := Input[float64](request, "values"); err == nil || !strings.Contains(err.Error(), "<i8, not <f8") {
		t.Errorf("another type gave %v", err)
	}
	content := Must(os.ReadFile(reply.Outputs["values"]))
	for length := range len(content) {
		if _, err := parseNpy[int64](content[:length]); err == nil {
			t.Errorf("accepted the first %d bytes", length)
		}
	}
}
