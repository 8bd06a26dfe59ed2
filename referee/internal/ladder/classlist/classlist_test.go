package classlist

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func TestAListGivesTheSameNamesHoweverItWasSaved(t *testing.T) {
	encoder := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	utf16, err := encoder.String("Name\r\nZoë O'Neil\r\nBo Li\r\n")
	require.NoError(t, err)
	lists := map[string]string{
		"typed":            "Zoë O'Neil\n\n  Bo   Li  ",
		"pasted cells":     "Zoe\u0308\u00a0O’Neil\tzoe@school.test\r\nBo Li\tbo@school.test\r\n",
		"numbered":         "1,Zoë O'Neil\n2,Bo Li\n",
		"Excel":            "\ufeffName,Class,\r\n\"Zoë O'Neil\",7b,\r\nBo Li,7b,\r\n,,\r\n",
		"semicolons":       "sep=;\nName;Vorname;Note\nO'Neil;Zoë;1,5\nLi;Bo;2,0\n",
		"Unicode text":     utf16,
		"old Mac":          "Name\rZoë O'Neil\rBo Li\r",
		"two name columns": "Surname,First name,Email address\nO'Neil,Zoë,z@school.test\nLi,Bo,\n",
		"title":            "Class 7b, winter\n\n,ID,Student name:\n,1,Zoë O'Neil\n,ID,Student name:\n,2,Bo Li\n",
		"comma in a cell":  "Student\n\"O'Neil, Zoë\"\n\"Li, Bo\"\n",
		"grade book":       "Student,ID\n  Points Possible,\n\"O'Neil, Zoë\",1\n\"Li, Bo\",2\n\"Student, Test\",3\n",
	}
	for form, text := range lists {
		list, err := Parse([]byte(text), nil)
		require.NoError(t, err, form)
		assert.Equal(t, []string{"Zoë O'Neil", "Bo Li"}, list.Names, form)
	}
}

func TestWhatWasPassedOverIsSaid(t *testing.T) {
	list, err := Parse([]byte("Class 7b\nTeam\nTeam 1\nTeam 2"), nil)
	require.NoError(t, err)
	assert.Equal(t, List{Names: []string{"Team 1", "Team 2"}, Notes: []string{
		`Line 1 ("Class 7b") is above the headings, and was passed over.`,
		`Line 2 has the headings. The names are from "Team".`,
	}}, list)
}

func TestADoubtAboutColumnsIsLeftToTheOperator(t *testing.T) {
	for _, text := range []string{"Li, Bo\nAde, Cy", "Name\nLi, Bo\nAde, Cy", "Team,Name\nLi,Bo\nAde,Cy"} {
		_, err := Parse([]byte(text), nil)
		assert.EqualError(t, err, `it is not clear which columns hold the names; choose among 1 ("Li"), 2 ("Bo")`)
		list, err := Parse([]byte(text), []int{2, 1})
		require.NoError(t, err)
		assert.Equal(t, []string{"Bo Li", "Cy Ade"}, list.Names)
	}
}

func TestABadListIsRefusedWithItsCause(t *testing.T) {
	var tooMany strings.Builder
	for i := range MaxNames + 1 {
		fmt.Fprintln(&tooMany, "pupil", i)
	}
	errorByText := map[string]string{
		"":                              "the list has no names",
		"Name\n":                        "the list has no names",
		"Ada\nBo\nADA":                  `line 3: "ADA" is on line 1 too`,
		"Ada\n=SUM(A1)":                 `line 2: "=SUM(A1)" is no name`,
		"Name,Class\nAda,7\n,7":         "line 3: the name is missing",
		"Ada\nZo\xeb":                   `line 2 is not UTF-8; save the list as "CSV UTF-8"`,
		"PK\x03\x04\x00\x00":            "this is no text file",
		tooMany.String():                "the limit is 5000",
		strings.Repeat("a", MaxBytes+1): "larger than the limit of 1 MiB",
		strings.Repeat("a,", 2000):      "more than 1000 columns",
	}
	for text, want := range errorByText {
		_, err := Parse([]byte(text), nil)
		assert.ErrorContains(t, err, want)
	}
	_, err := Parse([]byte("Ada"), []int{2})
	assert.EqualError(t, err, "there is no column 2; the list has 1")
}
