// Preloaded by the benchmarks. It runs $PROBE_SCRIPT in the page of an unchanged Wails binary
// before the page's own code, and prints what that script posts to the "probe" handler.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <webkit2/webkit2.h>

// The servers that the window starts must not load WebKit.
__attribute__((constructor)) static void stay_here(void) { unsetenv("LD_PRELOAD"); }

static void print(WebKitUserContentManager *manager, WebKitJavascriptResult *message, gpointer unused) {
  char *text = jsc_value_to_string(webkit_javascript_result_get_js_value(message));
  puts(text);
  fflush(stdout);
  g_free(text);
}

GtkWidget *webkit_web_view_new_with_user_content_manager(WebKitUserContentManager *manager) {
  webkit_user_content_manager_register_script_message_handler(manager, "probe");
  g_signal_connect(manager, "script-message-received::probe", G_CALLBACK(print), NULL);
  WebKitUserScript *script = webkit_user_script_new(getenv("PROBE_SCRIPT"), WEBKIT_USER_CONTENT_INJECT_TOP_FRAME,
                                                    WEBKIT_USER_SCRIPT_INJECT_AT_DOCUMENT_START, NULL, NULL);
  webkit_user_content_manager_add_script(manager, script);
  GtkWidget *(*next)(WebKitUserContentManager *) = dlsym(RTLD_NEXT, __func__);
  return next(manager);
}
