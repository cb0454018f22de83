package store

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/quorate-project/quorate/internal/lru"
)

// tableNames turns statements on the schema's tables into statements on some of their shards. A nil one changes nothing.
type tableNames struct {
	// shards has the name of each table's shard. Statements on any other table are left for Citus to plan.
	shards  map[string]string
	renamed *lru.Cache[string, string]
}

// renamedBytes bounds the statements that one tableNames remembers.
const renamedBytes = 256 << 10

func newTableNames(shards map[string]string) *tableNames {
	return &tableNames{shards, lru.New[string, string](renamedBytes)}
}

func (n *tableNames) rename(sql string) string {
	if n == nil {
		return sql
	}
	renamed, found := n.renamed.Get(sql)
	if !found {
		renamed = renameTables(sql, n.shards)
		n.renamed.Put(sql, renamed, len(renamed))
	}
	return renamed
}

var sqlToken = regexp.MustCompile(`'[^']*'|\w+|\S`)

// renameTables replaces the names of tables, and keeps each old name as an alias where there was none.
// It reads only this package's SQL, in which keywords are in upper case and names in lower case.
func renameTables(sql string, names map[string]string) string {
	spans := sqlToken.FindAllStringIndex(sql, -1)
	token := func(i int) string {
		if i < 0 || i >= len(spans) {
			return ";"
		}
		return sql[spans[i][0]:spans[i][1]]
	}
	var renamed strings.Builder
	copied := 0
	// inList says, for each open parenthesis, whether a comma there is followed by a table.
	inList, tableIsNext := []bool{false}, false
	for i, span := range spans {
		word, depth := token(i), len(inList)-1
		if name, known := names[word]; known && tableIsNext {
			renamed.WriteString(sql[copied:span[0]] + name)
			if next := token(i + 1); next != "AS" && !unicode.IsLower(rune(next[0])) {
				renamed.WriteString(" AS " + word)
			}
			copied = span[1]
		}
		tableIsNext = false
		switch word {
		case "(", "[":
			inList = append(inList, false)
		case ")", "]":
			inList = inList[:max(depth, 1)]
		case ",":
			tableIsNext = inList[depth]
		case "FROM", "USING":
			if token(i-1) != "DISTINCT" {
				inList[depth], tableIsNext = true, true
			}
		case "JOIN", "INTO", "UPDATE":
			tableIsNext = true
		case "SELECT", "WHERE", "GROUP", "ORDER", "WINDOW", "SET", "RETURNING":
			inList[depth] = false
		}
	}
	return renamed.String() + sql[copied:]
}
