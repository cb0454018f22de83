package store

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/quorate-project/quorate/migrations"
)

// These tests hold the store to the rules in doc.go.

// acrossSpaces are the statements that find where there is work. They may neither write nor lock.
var acrossSpaces = []string{"nextDue", "dueSpaces", "expiredSpaces", "spacesWithLetters", "readBacklog", "dueReceivers", "readOutbox", "spacesToTrim", "dueSchedules"}

func TestEveryKeyIncludesTheSpace(t *testing.T) {
	s := open(t, 1)
	for _, breach := range texts(t, s, `
WITH space_column AS (
    SELECT name, attnum FROM unnest($1::text[]) AS name
    LEFT JOIN pg_attribute ON attrelid = name::regclass AND attname = CASE name WHEN 'space' THEN 'id' ELSE 'space_id' END)
SELECT name || ' has no space_id' FROM space_column WHERE attnum IS NULL
UNION ALL
SELECT indexrelid::regclass || ' is unique without the space' FROM space_column, pg_index
WHERE indrelid = name::regclass AND indisunique AND attnum <> ALL (indkey[0:indnkeyatts - 1])
UNION ALL
SELECT name || ' has a volatile default: ' || pg_get_expr(adbin, adrelid) FROM space_column, pg_attrdef
WHERE adrelid = name::regclass AND pg_get_expr(adbin, adrelid) ~ $2`, migrations.ShardedTables(), volatileCalls(t, s).String()) {
		t.Error(breach)
	}
}

// volatileCalls matches a call of any volatile function.
func volatileCalls(t *testing.T, s *Store) *regexp.Regexp {
	names := texts(t, s, `SELECT DISTINCT proname::text FROM pg_proc WHERE provolatile = 'v' AND proname ~ '^\w+$'`)
	return regexp.MustCompile(`(^|\W)(` + strings.Join(names, "|") + `)\(`)
}

func TestEveryStatementNamesItsSpace(t *testing.T) {
	volatile, statements := volatileCalls(t, open(t, 1)), statementsInSource(t)
	if len(statements) < 60 {
		t.Fatalf("only %d statements were found", len(statements))
	}
	for name, sql := range statements {
		for _, breach := range breaches(sql, slices.Contains(acrossSpaces, name), volatile) {
			t.Errorf("%s %s:\n%s", name, breach, sql)
		}
	}
}

func TestTheRulesCatchWhatTheyForbid(t *testing.T) {
	for _, sql := range []string{
		`DELETE FROM queue WHERE ctid = ANY (ARRAY(SELECT ctid FROM queue WHERE space_id = $1))`,
		`SELECT FROM run WHERE space_id = $1 AND id IN (SELECT run_id FROM seat)`,
		`SELECT FROM run, seat WHERE run.space_id = $1`,
		`UPDATE run SET body = '' WHERE space_id IS NOT DISTINCT FROM $1`,
		`UPDATE space SET catalog_stamp = gen_random_uuid() WHERE id = $1`,
		`INSERT INTO seat (run_id) VALUES ($2)`,
	} {
		if len(breaches(sql, false, regexp.MustCompile("gen_random_uuid"))) == 0 {
			t.Errorf("no fault was found in %s", sql)
		}
	}
}

var (
	writes   = regexp.MustCompile(`\b(INSERT INTO|UPDATE \w+ SET|DELETE FROM)\b`)
	locks    = regexp.MustCompile(`\bFOR (NO KEY |KEY )?(UPDATE|SHARE)\b`)
	anyTable = `(` + strings.Join(migrations.ShardedTables(), "|") + `)`
	// A table is named after a keyword, at the start of a piece that is put into a template, or as the next in a FROM list.
	tableReads  = regexp.MustCompile(`(?:\b(?:FROM|JOIN|UPDATE|USING) |^|\bFROM \w+(?: \w+)?, )` + anyTable + `(?:[ ,\n)]|$)`)
	tableInsert = regexp.MustCompile(`INSERT INTO ` + anyTable + ` \((\w+)`)
	spaceTest   = regexp.MustCompile(`\bspace_id = \$1\b`)
	spaceIDTest = regexp.MustCompile(`\bid = \$1\b`)
)

func breaches(sql string, acrossSpaces bool, volatile *regexp.Regexp) (found []string) {
	if writes.MatchString(sql) && volatile.MatchString(sql) {
		found = append(found, "writes and calls a volatile function")
	}
	if acrossSpaces {
		if writes.MatchString(sql) || locks.MatchString(sql) {
			found = append(found, "writes or locks across spaces")
		}
		return found
	}
	for _, insert := range tableInsert.FindAllStringSubmatch(sql, -1) {
		if insert[2] != "space_id" && insert[1] != "space" {
			found = append(found, "inserts into "+insert[1]+" without space_id first")
		}
	}
	for _, query := range queries(sql) {
		tests := len(spaceTest.FindAllString(query, -1))
		for rest := query; ; {
			at := tableReads.FindStringSubmatchIndex(rest)
			if at == nil {
				break
			}
			table := rest[at[2]:at[3]]
			if table != "space" {
				tests--
			}
			if tests < 0 || (table == "space" && !spaceIDTest.MatchString(query)) {
				found = append(found, "reads "+table+" without space_id = $1")
			}
			rest = rest[:at[2]] + "x" + rest[at[3]:]
		}
	}
	return found
}

// queries splits a statement into itself and its subqueries, each without the subqueries inside it.
func queries(sql string) (found []string) {
	open := []string{""}
	for _, r := range sql {
		last := len(open) - 1
		switch inner := open[last]; {
		case r == '(':
			open = append(open, "")
		case r != ')' || last == 0:
			open[last] += string(r)
		case strings.Contains(inner, "SELECT") || writes.MatchString(inner):
			found, open = append(found, strings.Split(inner, "UNION")...), open[:last]
			open[last-1] += "()"
		default:
			open = open[:last]
			open[last-1] += "(" + inner + ")"
		}
	}
	return append(found, strings.Split(strings.Join(open, "("), "UNION")...)
}

// statementsInSource evaluates the package's strings, by name or position. A constant that is only a part of others is left out.
func statementsInSource(t *testing.T) map[string]string {
	paths, _ := filepath.Glob("*.go")
	positions, constants := token.NewFileSet(), map[string]ast.Expr{}
	var functions []ast.Decl
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			group, isGroup := declaration.(*ast.GenDecl)
			if !isGroup || group.Tok != token.CONST {
				functions = append(functions, declaration)
				continue
			}
			for _, spec := range group.Specs {
				if constant := spec.(*ast.ValueSpec); len(constant.Values) == 1 {
					constants[constant.Names[0].Name] = constant.Values[0]
				}
			}
		}
	}
	var evaluate func(ast.Expr) string
	evaluate = func(expr ast.Expr) string {
		switch expr := expr.(type) {
		case *ast.BasicLit:
			text, _ := strconv.Unquote(expr.Value)
			return text
		case *ast.Ident:
			return evaluate(constants[expr.Name])
		case *ast.BinaryExpr:
			return evaluate(expr.X) + evaluate(expr.Y)
		}
		return ""
	}
	statements := map[string]string{}
	for _, function := range functions {
		ast.Inspect(function, func(node ast.Node) bool {
			expr, _ := node.(ast.Expr)
			sql := evaluate(expr)
			if !strings.Contains(sql, "WHERE") && !strings.Contains(sql, "FROM") && !writes.MatchString(sql) {
				return true
			}
			name := positions.Position(node.Pos()).String()
			if constant, named := node.(*ast.Ident); named {
				name = constant.Name
			}
			statements[name] = sql
			return false
		})
	}
	return statements
}
