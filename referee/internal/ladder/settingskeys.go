package ladder

import "slices"

// A Scope says which settings a command has flags for. Each scope includes the ones before it.
// A file or a variable may give any setting to any command.
type Scope int

// The scopes.
const (
	DatabaseScope Scope = iota
	WorkerScope
	ServerScope
)

// A settingKey is one thing that an operator can set.
type settingKey struct {
	// name is the key in a file. The names of the flag and the variable are derived from it.
	name  string
	usage string
	// field points to a string, bool, int or []string in the Settings, which holds the default until it is loaded.
	field any
	// bounds apply to an int.
	bounds intBounds
	// resolvePaths is set if the value holds paths. It makes them absolute, taking them as relative to a folder.
	resolvePaths func(dir string) error
}

type intBounds struct {
	least int
	most  int
}

// settingKeys lists the keys of a scope, bound to the fields of s.
func (s *Settings) settingKeys(scope Scope) []settingKey {
	keys := s.databaseKeys()
	if scope >= WorkerScope {
		keys = slices.Concat(keys, s.workerKeys())
	}
	if scope >= ServerScope {
		keys = slices.Concat(keys, s.serverKeys(), s.policyKeys(), s.limitKeys())
	}
	return keys
}

func (s *Settings) databaseKeys() []settingKey {
	return []settingKey{
		{
			name:         "data",
			usage:        "keep the ladder in the folder `DIR`",
			field:        &s.Data,
			resolvePaths: s.resolveData,
		},
		{
			name:  "database",
			usage: "keep it in the PostgreSQL database at `URL` instead",
			field: &s.Database,
		},
	}
}

func (s *Settings) workerKeys() []settingKey {
	return []settingKey{
		{
			name:   "jobs",
			usage:  "play `N` matches at once in this process, beside half as many builds",
			field:  &s.Jobs,
			bounds: intBounds{least: 0, most: 1024},
		},
		{
			name:  "trusted",
			usage: "run submissions with no sandbox, and so with your privileges",
			field: &s.Trusted,
		},
		{
			name:         "sandbox.mounts",
			usage:        "further `PATHS` that the sandbox may read",
			field:        &s.Sandbox.Mounts,
			resolvePaths: s.resolveMounts,
		},
	}
}

func (s *Settings) serverKeys() []settingKey {
	return []settingKey{
		{
			name:  "listen",
			usage: "serve at `HOST:PORT`",
			field: &s.Listen,
		},
		{
			name:  "public_url",
			usage: "the `URL` at which a proxy serves the ladder",
			field: &s.PublicURL,
		},
		{
			name:         "tls_cert",
			usage:        "serve HTTPS, with the certificate and its chain in the PEM `FILE`",
			field:        &s.TLSCert,
			resolvePaths: pathResolver(&s.TLSCert),
		},
		{
			name:         "tls_key",
			usage:        "the PEM `FILE` of that certificate's private key",
			field:        &s.TLSKey,
			resolvePaths: pathResolver(&s.TLSKey),
		},
		{
			name:  "title",
			usage: "what the pages call the ladder (`TEXT`)",
			field: &s.Title,
		},
		{
			name:         "leagues",
			usage:        "the `LEAGUES` from first to top, each a name or a file, with =BOT for another boss",
			field:        &s.Leagues,
			resolvePaths: s.resolveLeagues,
		},
	}
}

func (s *Settings) policyKeys() []settingKey {
	return []settingKey{
		{
			name:   "placement_games",
			usage:  "a version plays `N` games before it can move up",
			field:  &s.Policy.PlacementGames,
			bounds: intBounds{least: 2, most: 1_000_000},
		},
		{
			name:   "margin",
			usage:  "a rating is settled within `N` Elo",
			field:  &s.Policy.Margin,
			bounds: intBounds{least: 1, most: 10_000},
		},
		{
			name:   "max_games",
			usage:  "or after `N` games",
			field:  &s.Policy.MaxGames,
			bounds: intBounds{least: 2, most: 1_000_000},
		},
	}
}

func (s *Settings) limitKeys() []settingKey {
	return []settingKey{
		{
			name:   "submissions_per_hour",
			usage:  "each entrant may submit `N` times an hour",
			field:  &s.SubmissionsPerHour,
			bounds: intBounds{least: 1, most: 1_000_000},
		},
		{
			name:   "practice_per_hour",
			usage:  "each entrant may ask for `N` unrated games an hour",
			field:  &s.PracticePerHour,
			bounds: intBounds{least: 0, most: 1_000_000},
		},
		{
			name:   "stderr_mib",
			usage:  "keep the latest `N` MiB of compressed stderr",
			field:  &s.StderrMiB,
			bounds: intBounds{least: 0, most: 1_000_000},
		},
		{
			name:   "lease_seconds",
			usage:  "give a task to another worker after `N` seconds of silence",
			field:  &s.LeaseSeconds,
			bounds: intBounds{least: 1, most: 3600},
		},
		{
			name:   "sandbox.memory_mib",
			usage:  "a bot may use `N` MiB",
			field:  &s.Sandbox.Limits.MemoryMiB,
			bounds: intBounds{least: 64, most: 1_000_000},
		},
		{
			name:   "sandbox.processes",
			usage:  "a bot may have `N` processes and threads",
			field:  &s.Sandbox.Limits.Processes,
			bounds: intBounds{least: 32, most: 10_000},
		},
		{
			name:   "sandbox.build_seconds",
			usage:  "a build may take `N` seconds",
			field:  &s.Sandbox.Limits.BuildSeconds,
			bounds: intBounds{least: 1, most: 3600},
		},
	}
}
