dnl There is no C to compile: Makefile.frag has cargo build the module.

AS_CASE([$host_os], [linux*], [],
  [AC_MSG_ERROR([queue_autoscale builds only for Linux, because it reads /proc and cgroups.])])

AC_PATH_PROG([CARGO], [cargo])
AS_IF([test -z "$CARGO"], [AC_MSG_ERROR([cargo was not found. Install Rust, and libclang beside it.])])

QUEUE_AUTOSCALE_PHP_CONFIG=$(command -v "$PHP_CONFIG")
QUEUE_AUTOSCALE_PHP_MINOR=$("$PHP_CONFIG" --version | cut -d. -f1,2)
PHP_MODULES="$PHP_MODULES \$(phplibdir)/queue_autoscale.la"

PHP_SUBST([CARGO])
PHP_SUBST([QUEUE_AUTOSCALE_PHP_CONFIG])
PHP_SUBST([QUEUE_AUTOSCALE_PHP_MINOR])
dnl With no build folder listed, configure prints an error from mkdir.
PHP_ADD_BUILD_DIR([modules])
PHP_ADD_MAKEFILE_FRAGMENT([$abs_srcdir/Makefile.frag], [$abs_srcdir], [.])
