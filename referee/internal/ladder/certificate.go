package ladder

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"
)

// A certificate is the server's for HTTPS. It is read again whenever its files change, so a renewal needs no restart.
type certificate struct {
	certFile string
	keyFile  string
	log      *slog.Logger

	mutex   sync.Mutex
	current *tls.Certificate
	// changedAt is the files' latest time of change, as of the last try to read them.
	changedAt time.Time
}

// tlsConfig returns nil if the ladder is to speak plain HTTP.
func (s *Settings) tlsConfig(log *slog.Logger) (*tls.Config, error) {
	if s.TLSCert == "" {
		return nil, nil
	}
	c := &certificate{certFile: s.TLSCert, keyFile: s.TLSKey, log: log}
	if err := c.read(); err != nil {
		return nil, err
	}
	return &tls.Config{GetCertificate: c.get}, nil
}

func (c *certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if !c.lastChange().Equal(c.changedAt) {
		// A renewal may have replaced only one of the two files so far.
		if err := c.read(); err != nil {
			c.log.Warn("the earlier certificate stays in use", "error", err)
		}
	}
	return c.current, nil
}

func (c *certificate) read() error {
	c.changedAt = c.lastChange()
	loaded, err := tls.LoadX509KeyPair(c.certFile, c.keyFile)
	if err != nil {
		return fmt.Errorf("read tls_cert %s and tls_key %s, which must be PEM files: %w", c.certFile, c.keyFile, err)
	}
	c.current = &loaded
	return nil
}

// lastChange passes over a file that is missing, which read reports.
func (c *certificate) lastChange() time.Time {
	var latest time.Time
	for _, path := range []string{c.certFile, c.keyFile} {
		if info, err := os.Stat(path); err == nil && info.ModTime().After(latest) {
			latest = info.ModTime()
		}
	}
	return latest
}
