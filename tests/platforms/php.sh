# Two ways to put a PHP in $home, with its php and php-config in $home/bin. Both work in the current folder.

# compile_php [CONFIGURE_ARGUMENT...]   the least PHP 8.4 that runs the phpt suite, from Debian's source package
compile_php() {
    private_apt trixie amd64
    apt-get -c apt.conf -qq source --download-only php8.4
    tar --extract --strip-components=1 --one-top-level=source --file php8.4_*.orig.tar.xz
    cd source
    {
        ./configure --prefix="$home" --disable-all --disable-cgi --disable-phpdbg --without-pcre-jit \
            --enable-pcntl --enable-posix CFLAGS=-O0 "$@" && make -j"$(nproc)" && make install
    } &>build.log || { tail -n 40 build.log; fail "PHP did not build"; }
}

# unpack_php SUITE ARCHITECTURE VERSION LAUNCHER   Debian's own build, with its libraries under $home/root.
# LAUNCHER is the shell code that starts it. It must pass "$0" as argv[0], which becomes PHP_BINARY.
unpack_php() {
    private_apt "$1" "$2"
    apt-get -c apt.conf -qq --download-only --no-install-recommends install "php$3-cli"
    apt-get -c apt.conf -qq download "php$3-dev"
    find . -name '*.deb' -exec dpkg-deb --extract {} "$home/root" \;

    mkdir "$home/bin"
    sed -E "s#([\"=]|-I)/usr#\1$home/root/usr#g" "$home/root/usr/bin/php-config$3" >"$home/bin/php-config"
    printf '#!/bin/sh\nexec %s "%s" -n "$@"\n' "$4" "$home/root/usr/bin/php$3" >"$home/bin/php"
    chmod +x "$home"/bin/*
}
