package main

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/testdata/rig"
)

// writeCertificate makes a new one for loopback and ladder.test, as cert.pem and key.pem. It returns who trusts it.
func (c *contest) writeCertificate() *tls.Config {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(c, err)
	template := &x509.Certificate{
		DNSNames:    []string{"ladder.test"},
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotAfter:    time.Now().Add(24 * time.Hour),
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	require.NoError(c, err)
	encodedKey, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(c, err)
	encoded := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})
	c.write("cert.pem", string(encoded))
	c.write("key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: encodedKey})))

	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(encoded)
	return &tls.Config{RootCAs: trusted}
}

// largeSource is a bot of nearly 1 MiB, which a form's encoding makes three times as large.
func largeSource() string { return surfacer + strings.Repeat("\n#", 500_000) }

// useSiteByLink does what a browser would: it signs in by a link, and submits a large source.
func (c *contest) useSiteByLink(transport *http.Transport, site string) {
	link := c.enrol("ada")
	require.True(c, strings.HasPrefix(link, site+"/join/"), link)
	jar, err := cookiejar.New(nil)
	require.NoError(c, err)
	client := &http.Client{Transport: transport, Jar: jar}
	post := func(address string, form url.Values) (*http.Response, string) {
		request, err := http.NewRequestWithContext(c.Context(), http.MethodPost, address, strings.NewReader(form.Encode()))
		require.NoError(c, err)
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		request.Header.Set("Origin", site)
		response, err := client.Do(request)
		require.NoError(c, err)
		defer func() { _ = response.Body.Close() }()
		body, err := io.ReadAll(response.Body)
		require.NoError(c, err)
		require.Equal(c, http.StatusOK, response.StatusCode, "%.500s", body)
		return response, string(body)
	}

	response, frontPage := post(link, nil)
	assert.Contains(c, frontPage, "Welcome, <bdi>ada")
	assert.True(c, response.Request.Response.Cookies()[0].Secure)
	response, _ = post(site+"/submit", url.Values{"language": {"say"}, "source": {largeSource()}})
	assert.Equal(c, site+"/versions/2", response.Request.URL.String())
}

func TestALadderServesHTTPSAndTakesARenewedCertificate(t *testing.T) {
	t.Parallel()
	c := newContest(t, "--trusted", "--leagues=wood2", "--tls-cert=cert.pem", "--tls-key=key.pem")
	assert.Contains(t, c.runToFail("serve", "--tls-cert=cert.pem"), "HTTPS needs both")
	assert.Contains(t, c.runToFail(append([]string{"serve"}, c.flags...)...), "cert.pem: no such file")

	first := c.writeCertificate()
	c.environ = append(c.environ, "SSL_CERT_FILE="+filepath.Join(c.dir, "cert.pem"))
	c.start()
	require.Regexp(t, "^https:", c.operator.Server)
	c.useSiteByLink(&http.Transport{TLSClientConfig: first}, c.operator.Server)

	renewed := c.writeCertificate()
	connection, err := tls.Dial("tcp", strings.TrimPrefix(c.operator.Server, "https://"), renewed)
	require.NoError(t, err)
	assert.NoError(t, connection.Close())
}

func TestALadderWorksBehindTheDocumentedProxy(t *testing.T) {
	t.Parallel()
	nginx := rig.FindServer(t, "nginx")
	const site = "https://ladder.test"
	c := newContest(t, "--trusted", "--leagues=wood2", "--public-url", site).start()
	trusted := c.writeCertificate()

	manual, err := os.ReadFile("../docs/ladder-hosting.md")
	require.NoError(t, err)
	location := regexp.MustCompile("(?s)```nginx\n(.*?)```").FindSubmatch(manual)[1]
	// The path of t.TempDir can be too long for a socket.
	dir, err := os.MkdirTemp("", "nginx")
	require.NoError(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	socket := filepath.Join(dir, "socket")
	const settings = `daemon off; master_process off; pid %[1]s/pid; events {}
		http {
			access_log off; client_body_temp_path %[1]s; proxy_temp_path %[1]s;
			fastcgi_temp_path %[1]s; uwsgi_temp_path %[1]s; scgi_temp_path %[1]s;
			server { listen unix:%[2]s ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem; %[3]s }
		}`
	ours := strings.ReplaceAll(string(location), "http://127.0.0.1:8640", c.operator.Server)
	rig.Serve(t, socket, nginx, "-e", "stderr", "-c", c.write("nginx.conf", fmt.Sprintf(settings, dir, socket, ours)))

	toProxy := func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", socket)
	}
	c.useSiteByLink(&http.Transport{TLSClientConfig: trusted, DialContext: toProxy}, site)
}

func TestALadderWorksBehindPgBouncer(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"transaction", "session"} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			pooled := "--database=" + rig.NewCluster(t).Pooler(mode)
			c := newContest(t, "--trusted", "--leagues=wood2", "--placement-games=8", "--max-games=8", pooled).start()
			c.enter("ada", surfacer)
			assert.Contains(t, c.runToFail("serve", "--listen=127.0.0.1:0", pooled), "another server is running")
			c.run("final", "--games=8")
			c.await("the final", func() bool { return c.status().Final.Done })
			c.run("backup", "backup.db", pooled)
			assert.Contains(t, c.get(spectator, "/metrics").body, "periscope_ladder_failed_writes_total 0")
		})
	}
}

func TestAFullDiskShowsAndLosesNothing(t *testing.T) {
	t.Parallel()
	c := newContest(t, "--trusted", "--leagues=wood2", "--data=disk")
	// The server gets a small disk that only it can see. The test reaches that through /proc.
	c.wrapper = []string{"unshare", "-Urm", "sh", "-c", `mount -t tmpfs -o size=8m small disk && exec "$@"`, "sh"}
	require.NoError(t, os.Mkdir(filepath.Join(c.dir, "disk"), 0o755))
	trial := exec.Command(c.wrapper[0], append(c.wrapper[1:], "true")...)
	trial.Dir = c.dir
	rig.SkipWithout(t, "user namespaces", trial.Run())
	c.start()
	token := c.enter("ada", surfacer)
	c.run("pause")
	c.await("an empty queue", func() bool { return c.status().Pairs == 0 })

	filler := fmt.Sprintf("/proc/%d/root%s/disk/filler", c.server.Process.Pid, c.dir)
	require.ErrorContains(t, os.WriteFile(filler, make([]byte, 8<<20), 0o666), "no space left")
	c.await("bad health", func() bool { return c.get(spectator, "/healthz").status == http.StatusServiceUnavailable })
	c.expect(c.get(spectator, "/"), http.StatusOK, "its disk may be full")

	c.await("a refusal", func() bool {
		return c.post(token, submitPath+"a.say", largeSource()).status == http.StatusServiceUnavailable
	})
	assert.Regexp(t, `(?s)failed_writes_total [1-9].*storage_troubles 1`, c.get(spectator, "/metrics").body)

	require.NoError(t, os.Remove(filler))
	c.await("the final's start", func() bool {
		return c.post(c.operator.Token, "/api/v1/final?games=2", "").status == http.StatusOK
	})
	c.await("the final", func() bool { return c.status().Final.Done })
}
