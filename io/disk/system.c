#include "io/disk/system.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

gboolean
sw_system_flush (int fd)
{
  return g_fsync (fd) == 0;
}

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
