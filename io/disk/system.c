#include "io/disk/system.h"

#include <errno.h>
#include <glib/gstdio.h>

gboolean
sw_system_flush (int fd)
{
  return g_fsync (fd) == 0;
}

#ifdef G_OS_WIN32

#include <io.h>
#include <windows.h>

/* A virus scanner or an indexer opens each new file for a moment. */
#define PATIENCE (1500 * G_TIME_SPAN_MILLISECOND)
#define PAUSE_MS 15

static wchar_t *
widen (const char *path)
{
  return g_utf8_to_utf16 (path, -1, NULL, NULL, NULL);
}

static int
to_errno (DWORD cause)
{
  switch (cause)
    {
    case ERROR_SHARING_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
      return EBUSY;
    case ERROR_LOCK_VIOLATION:
      return EWOULDBLOCK;
    case ERROR_ACCESS_DENIED:
      return EACCES;
    case ERROR_WRITE_PROTECT:
      return EROFS;
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
      return ENOENT;
    case ERROR_DISK_FULL:
      return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
      return ENAMETOOLONG;
    case ERROR_INVALID_NAME:
      return EINVAL;
    default:
      return EIO;
    }
}

static gboolean
is_open_elsewhere (const wchar_t *path)
{
  HANDLE alone = CreateFileW (path, GENERIC_WRITE | DELETE, 0, NULL, OPEN_EXISTING, 0, NULL);

  if (alone == INVALID_HANDLE_VALUE)
    return GetLastError () == ERROR_SHARING_VIOLATION;
  CloseHandle (alone);
  return FALSE;
}

/* Not g_rename(), which neither waits for the disk nor tells an open file from a forbidden one. */
gboolean
sw_system_rename (const char *path, const char *target)
{
  g_autofree wchar_t *from = widen (path), *to = widen (target);
  gint64 deadline = g_get_monotonic_time () + PATIENCE;

  while (!MoveFileExW (from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
    {
      int cause = to_errno (GetLastError ());

      if ((cause != EBUSY && cause != EACCES) || g_get_monotonic_time () > deadline)
        {
          errno = cause == EACCES && is_open_elsewhere (to) ? EBUSY : cause;
          return FALSE;
        }
      Sleep (PAUSE_MS);
    }
  return TRUE;
}

/* As on other systems, the locked file can still be read and removed: it is shared, and the lock is
 * on a byte far beyond its end. */
int
sw_system_lock (const char *path)
{
  g_autofree wchar_t *wide = widen (path);
  HANDLE file = CreateFileW (wide, GENERIC_READ | GENERIC_WRITE,
                             FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                             OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);

  if (file != INVALID_HANDLE_VALUE && LockFile (file, 0, 1, 1, 0))
    return _open_osfhandle ((intptr_t)file, O_BINARY | O_NOINHERIT);

  int cause = to_errno (GetLastError ());

  if (file != INVALID_HANDLE_VALUE)
    CloseHandle (file);
  errno = cause;
  return -1;
}

char *
sw_system_spell_name (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree wchar_t *wide = widen (path);
  gboolean is_step = name[strspn (name, ".")] == '\0';
  WIN32_FIND_DATAW found;
  HANDLE search = is_step ? INVALID_HANDLE_VALUE : FindFirstFileW (wide, &found);

  if (search == INVALID_HANDLE_VALUE)
    return g_strdup (name);
  FindClose (search);

  char *stored = g_utf16_to_utf8 (found.cFileName, -1, NULL, NULL, NULL);
  return stored ? stored : g_strdup (name);
}

#else

#include <sys/file.h>

gboolean
sw_system_rename (const char *path, const char *target)
{
  return g_rename (path, target) == 0;
}

int
sw_system_lock (const char *path)
{
  int fd = g_open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);

  if (fd < 0 || flock (fd, LOCK_EX | LOCK_NB) == 0)
    return fd;

  int cause = errno;

  g_close (fd, NULL);
  errno = cause;
  return -1;
}

char *
sw_system_spell_name (const char *folder, const char *name)
{
  return g_strdup (name);
}

#endif
