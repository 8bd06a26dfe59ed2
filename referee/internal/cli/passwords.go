package cli

import (
	"regexp"
	"strings"
)

// withoutPasswords masks those of the PostgreSQL URLs among the arguments. A URL whose flag was forgotten or mistyped
// is taken for something else, and an error then quotes it, or a part of it.
func withoutPasswords(message string, args []string) string {
	const mask = "xxxxx"
	beforeHost := regexp.MustCompile(`postgres(?:ql)?://[^:/@]*:(.+)@`)
	asSetting := regexp.MustCompile(`postgres(?:ql)?://.*[?&]password=([^&]+)`)
	for _, arg := range args {
		if found := beforeHost.FindStringSubmatch(arg); found != nil {
			message = strings.ReplaceAll(message, ":"+found[1]+"@", ":"+mask+"@")
		}
		if found := asSetting.FindStringSubmatch(arg); found != nil {
			message = strings.ReplaceAll(message, "password="+found[1], "password="+mask)
		}
	}
	return message
}
