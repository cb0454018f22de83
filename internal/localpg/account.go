package localpg

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
)

// account is who PostgreSQL runs as. It refuses to run as root, so root picks someone else.
type account struct {
	other *syscall.Credential // nil for this process's own user
}

func chooseAccount(dataDir string) (account, error) {
	if os.Geteuid() != 0 {
		return account{}, nil
	}
	if info, err := os.Stat(dataDir); err == nil {
		if owner := info.Sys().(*syscall.Stat_t); owner.Uid != 0 {
			return account{&syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}}, nil
		}
		return account{}, fmt.Errorf("%s belongs to root, as whom PostgreSQL will not run; give it to another user with `chown -R`", dataDir)
	}
	for _, name := range []string{"postgres", "nobody"} {
		if found, err := user.Lookup(name); err == nil {
			uid, uidErr := strconv.ParseInt(found.Uid, 10, 64)
			gid, gidErr := strconv.ParseInt(found.Gid, 10, 64)
			return account{&syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}, errors.Join(uidErr, gidErr)
		}
	}
	return account{}, errors.New("PostgreSQL will not run as root, and there is no user postgres or nobody; add one, or run as another user")
}

// give makes the account the owner of a path.
func (a account) give(path string) error {
	if a.other == nil {
		return nil
	}
	return os.Chown(path, int(a.other.Uid), int(a.other.Gid))
}

// reaches reports whether the account may pass through dir and every folder above it.
func (a account) reaches(dir string) bool {
	if a.other == nil {
		return true
	}
	resolved, err := filepath.EvalSymlinks(dir)
	return err == nil && a.passes(dir) && a.passes(resolved)
}

func (a account) passes(dir string) bool {
	info, err := os.Stat(dir)
	if err != nil {
		return false
	}
	search := os.FileMode(0o001)
	if owner := info.Sys().(*syscall.Stat_t); owner.Uid == a.other.Uid {
		search = 0o100
	} else if owner.Gid == a.other.Gid {
		search = 0o010
	}
	return info.Mode()&search != 0 && (dir == "/" || a.passes(filepath.Dir(dir)))
}

// command prepares one of PostgreSQL's programs to run on a data directory as the account.
// The caller closes its ExtraFiles.
func (a account) command(binaries Binaries, program, dataDir string, args ...string) (*exec.Cmd, error) {
	if !a.reaches(binaries.Dir) {
		return nil, fmt.Errorf("PostgreSQL will not run as root, and user %d cannot reach its programs in %s; "+
			"install them elsewhere, or run as another user", a.other.Uid, binaries.Dir)
	}
	cmd := exec.Command(binaries.Path(program))
	cmd.Dir = "/"
	cmd.Env = []string{"LC_ALL=C"} // the server's environment holds secrets, and PG* variables would redirect
	for _, name := range []string{"PATH", "LD_LIBRARY_PATH"} {
		if value, ok := os.LookupEnv(name); ok {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	// In a process group of its own it misses the terminal's Ctrl-C, and outlasts the server's drain.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: a.other}
	endWithParent(cmd.SysProcAttr)

	if !a.reaches(filepath.Dir(dataDir)) {
		if runtime.GOOS != "linux" {
			return nil, fmt.Errorf("PostgreSQL will not run as root, and user %d cannot reach %s; "+
				"set QUORATE_DATA_DIR to a folder such as /var/lib/quorate, or run as another user", a.other.Uid, dataDir)
		}
		// Hand over this one folder, already open, and leave root's private folders above it shut.
		dir, err := os.Open(dataDir)
		if err != nil {
			return nil, err
		}
		cmd.ExtraFiles, dataDir = []*os.File{dir}, "/proc/self/fd/3"
	}
	cmd.Args = append(append(cmd.Args, "-D", dataDir), args...)
	return cmd, nil
}
