// server THREADS REQUESTS PHP_INI DEFINES SCRIPT
// Runs SCRIPT as REQUESTS requests on each of THREADS threads at once, as FrankenPHP does.
// DEFINES is INI text, given to PHP in the way that the CLI gives its -d options.

#include <pthread.h>
#include <sapi/embed/php_embed.h>

static int requests;
static const char *script;

static void *serve(void *unused)
{
    ts_resource(0);
    for (int request = 0; request < requests; request++) {
        if (php_request_startup() == FAILURE) {
            exit(EXIT_FAILURE);
        }
        zend_file_handle file;
        zend_stream_init_filename(&file, script);
        php_execute_script(&file);
        zend_destroy_file_handle(&file);
        php_request_shutdown(NULL);
    }
    ts_free_thread();
    return NULL;
}

int main(int argc, char **argv)
{
    if (argc != 6) {
        return EXIT_FAILURE;
    }
    int count = atoi(argv[1]);
    requests = atoi(argv[2]);
    script = argv[5];

    php_tsrm_startup();
    sapi_startup(&php_embed_module);
    php_embed_module.php_ini_path_override = argv[3];
    php_embed_module.ini_entries = argv[4];
    if (php_embed_module.startup(&php_embed_module) == FAILURE) {
        return EXIT_FAILURE;
    }

    pthread_t threads[count];
    for (int thread = 0; thread < count; thread++) {
        if (pthread_create(&threads[thread], NULL, serve, NULL) != 0) {
            return EXIT_FAILURE;
        }
    }
    for (int thread = 0; thread < count; thread++) {
        pthread_join(threads[thread], NULL);
    }

    php_module_shutdown();
    sapi_shutdown();
    tsrm_shutdown();
    return EXIT_SUCCESS;
}
