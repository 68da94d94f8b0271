cargo_target = $(top_builddir)/target/php-$(QUEUE_AUTOSCALE_PHP_MINOR)
cargo_inputs = .cargo Cargo.toml Cargo.lock build.rs capacity/Cargo.toml capacity/src php src

# Real prerequisites, so that `sudo make install` does not look for root's cargo.
$(phplibdir)/queue_autoscale.so: Makefile $(shell find $(addprefix $(top_srcdir)/,$(cargo_inputs)) -type f)
	cd $(top_srcdir) && PHP=$(PHP_EXECUTABLE) PHP_CONFIG=$(QUEUE_AUTOSCALE_PHP_CONFIG) \
		$(CARGO) build --release --locked --target-dir $(cargo_target)
	install -D $(cargo_target)/release/libqueue_autoscale.so $@

# `make test` reads the module's name from libtool's file.
$(phplibdir)/queue_autoscale.la: $(phplibdir)/queue_autoscale.so
	echo "dlname='queue_autoscale.so'" >$@

TESTS = $(top_srcdir)/phpt

# The tests run without php.ini, and distributions build these two as shared modules.
PHP_TEST_SHARED_EXTENSIONS += $(addprefix -d extension=,$(wildcard $(EXTENSION_DIR)/posix.so $(EXTENSION_DIR)/pcntl.so))
