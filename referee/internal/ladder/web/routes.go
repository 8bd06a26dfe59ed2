package web

import "net/http"

// API starts the path of every call to the API.
const API = "/api/v1"

func (s *server) routeReadingAPI(mux *http.ServeMux) {
	get := func(path string, handler http.Handler) { mux.Handle("GET "+API+path, handler) }
	get("/status", asJSON(s, s.status))
	get("/about", asJSON(s, s.about))
	get("/me", asJSON(s, s.me))
	get("/queue", asJSON(s, s.queue))
	get("/leagues", asJSON(s, s.leagues))
	get("/leagues/{league}/rules", asJSON(s, s.rules))
	get("/leagues/{league}/standings", asJSON(s, s.standings))
	get("/standings.csv", asDownload(s, s.standingsCSV))
	get("/finals", asJSON(s, s.finals))
	get("/starters", asJSON(s, s.starters))
	get("/starters/{language}", asDownload(s, s.starterFile))
	get("/entrants", asJSON(s, s.entrants))
	get("/entrants/{name}", asJSON(s, s.entrant))
	get("/entrants/{name}/progress", asJSON(s, s.progress))
	get("/entrants/{name}/ratings", asJSON(s, s.ratingPoints))
	get("/entrants/{name}/versions", asJSON(s, s.versions))
	get("/entrants/{name}/opponents", asJSON(s, s.opponents))
	get("/entrants/{name}/matches", asJSON(s, s.matches))
	get("/entrants/{name}/games", asJSON(s, s.unratedGames))
	get("/versions/{id}", asJSON(s, s.version))
	get("/versions/{id}/source", asDownload(s, s.source))
	get("/matches", asJSON(s, s.matches))
	get("/matches/{id}", asJSON(s, s.match))
	get("/matches/{id}/replay", asDownload(s, s.replayFile("match", s.matchReplay)))
	get("/games/{id}", asJSON(s, s.unratedGame))
	get("/games/{id}/replay", asDownload(s, s.replayFile("game", s.unratedReplay)))

	// Without this, an unknown path would get its error in plain text.
	mux.HandleFunc(API+"/", func(w http.ResponseWriter, _ *http.Request) {
		sendProblem(w, newProblem(http.StatusNotFound, "the API has no such path, or not for this method"))
	})
}

func (s *server) routeEntrantAPI(mux *http.ServeMux) {
	post := func(path string, handler http.Handler) { mux.Handle("POST "+API+path, handler) }
	post("/submissions", asJSON(s, s.submitBody))
	post("/versions/{id}/activate", asJSON(s, s.activate))
	post("/entrants/{name}/games", asJSON(s, s.askForPractice))
	post("/entrants/{name}/link", asJSON(s, s.newLink))
	post("/entrants/{name}/token", asJSON(s, s.newToken))
	post("/links/{secret}", asJSON(s, s.useLink))
}

func (s *server) routeOperatorAPI(mux *http.ServeMux) {
	route := func(method, path string, handler http.Handler) { mux.Handle(method+" "+API+path, handler) }
	route("GET", "/roster", asJSON(s, operator(s.roster)))
	route("GET", "/roster.csv", asDownload(s, operator(s.rosterCSV)))
	route("GET", "/backup", s.forAPI(s.sendBackup))
	route("POST", "/entrants", asJSON(s, operator(s.enrolList)))
	route("POST", "/links", asJSON(s, operator(s.renewLinks)))
	route("POST", "/entrants/{name}", asJSON(s, operator(s.invite)))
	route("POST", "/entrants/{name}/boss", asJSON(s, operator(s.addBoss)))
	route("DELETE", "/entrants/{name}", asJSON(s, operator(s.onEntrant(s.Store.Remove))))
	route("DELETE", "/entrants/{name}/token", asJSON(s, operator(s.onEntrant(s.Store.Revoke))))
	route("PUT", "/about", asJSON(s, operator(s.putAbout)))
	route("POST", "/deadline", asJSON(s, operator(s.setDeadline)))
	route("DELETE", "/deadline", asJSON(s, operator(s.dropDeadline)))
	route("POST", "/pause", asJSON(s, operator(s.setting(s.Store.SetPaused, true))))
	route("POST", "/resume", asJSON(s, operator(s.setting(s.Store.SetPaused, false))))
	route("POST", "/close", asJSON(s, operator(s.setting(s.Store.SetClosed, true))))
	route("POST", "/open", asJSON(s, operator(s.setting(s.Store.SetClosed, false))))
	route("POST", "/final", asJSON(s, operator(s.startFinal)))
	route("POST", "/token", asJSON(s, operator(s.newOperatorToken)))
}

func (s *server) routePages(mux *http.ServeMux) {
	mux.Handle("GET /{$}", asPage(s, s.homePage))
	mux.Handle("GET /help", asPage(s, s.helpPage))
	mux.Handle("GET /rules", s.forBrowser(s.toOwnLeague("/rules")))
	mux.Handle("GET /leagues", s.forBrowser(s.toOwnLeague("")))
	mux.Handle("GET /leagues/{league}", asPage(s, s.standingsPage))
	mux.Handle("GET /leagues/{league}/rules", asPage(s, s.rulesPage))
	mux.Handle("GET /starters/{language}", asPage(s, s.starterPage))
	mux.Handle("GET /entrants/{name}", asPage(s, s.entrantPage))
	mux.Handle("GET /entrants/{name}/versions", asPage(s, s.versionsPage))
	mux.Handle("GET /entrants/{name}/opponents", asPage(s, s.opponentsPage))
	mux.Handle("GET /entrants/{name}/matches", asPage(s, s.matchesPage))
	mux.Handle("GET /matches", asPage(s, s.matchesPage))
	mux.Handle("GET /matches/{id}", s.forBrowser(s.showMatch))
	mux.Handle("GET /games/{id}", s.forBrowser(s.showUnratedGame))
	mux.Handle("GET /versions/{id}", asPage(s, s.versionPage))
	mux.Handle("GET /queue", asPage(s, s.queuePage))

	mux.Handle("GET /ladder.css", staticFile("text/css; charset=utf-8", s.assets.style))
	for name, script := range s.assets.scripts {
		mux.Handle("GET /"+name, staticFile("text/javascript; charset=utf-8", script))
	}
}

func (s *server) routeEntrantForms(mux *http.ServeMux) {
	mux.Handle("GET /sign-in", s.forBrowser(s.showSignInForm))
	mux.Handle("POST /sign-in", s.forForm(s.takeSignInForm))
	mux.Handle("POST /sign-out", s.forForm(s.signOut))
	mux.Handle("GET /join/{secret}", asPage(s, s.joinPage))
	mux.Handle("POST /join/{secret}", s.forForm(s.join))
	mux.Handle("GET /submit", s.forBrowser(s.showSubmitForm))
	mux.Handle("POST /submit", s.forBrowser(s.takeSubmitForm))
	mux.Handle("POST /versions/{id}/activate", s.forForm(s.takeActivateForm))
	mux.Handle("GET /entrants/{name}/games", asPage(s, s.practicePage))
	mux.Handle("POST /entrants/{name}/games", s.forForm(s.takePracticeForm))
	mux.Handle("POST /entrants/{name}/link", s.forForm(s.takeLinkForm))
	mux.Handle("POST /entrants/{name}/token", s.forForm(s.takeTokenForm))
}

func (s *server) routeOperatorForms(mux *http.ServeMux) {
	post := func(path string, respond responder) {
		mux.Handle("POST /operator"+path, s.forForm(operatorForm(respond)))
	}
	mux.Handle("GET /operator", asPage(s, operator(s.operatorPage)))
	post("/pause", control(s.setting(s.Store.SetPaused, true)))
	post("/resume", control(s.setting(s.Store.SetPaused, false)))
	post("/close", s.askFirst(s.askToClose, control(s.setting(s.Store.SetClosed, true))))
	post("/open", s.askFirst(s.askToOpen, control(s.setting(s.Store.SetClosed, false))))
	post("/final", s.askFirst(s.askForFinal, control(s.startFinal)))
	post("/deadline", control(s.setDeadline))
	post("/deadline/drop", control(s.dropDeadline))
	post("/about", s.takeAboutForm)
	post("/boss", control(s.addBoss))
	post("/token", s.askFirst(s.askForOperatorToken, s.takeOperatorTokenForm))
	post("/list", s.previewList)
	post("/enrol", s.takeEnrolForm)
	post("/links", s.askFirst(s.askToRenewLinks, s.takeRenewLinksForm))
	post("/entrants/{name}/revoke", s.askFirst(s.askToRevoke, control(s.onEntrant(s.Store.Revoke))))
	post("/entrants/{name}/remove", s.askFirst(s.askToRemove, control(s.onEntrant(s.Store.Remove))))
}

func (s *server) routeMonitoring(mux *http.ServeMux, metrics *metrics) {
	mux.HandleFunc("GET /healthz", s.checkHealth)
	mux.Handle("GET /metrics", metrics.handler())
}

// withNotFoundPage shows a page of the ladder's own for an address that no route has.
func (s *server) withNotFoundPage(mux *http.ServeMux) http.Handler {
	notFound := s.forBrowser(func(http.ResponseWriter, *request) error {
		return newProblem(http.StatusNotFound, "there is no page at this address")
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, pattern := mux.Handler(r); pattern == "" && r.Method == http.MethodGet {
			notFound.ServeHTTP(w, r)
			return
		}
		mux.ServeHTTP(w, r)
	})
}
