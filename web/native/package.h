// All that the npm package's module exports. Its bindings are generated from this.
#ifndef PALPA_WEB_PACKAGE_H
#define PALPA_WEB_PACKAGE_H

#include "web/native/meshes.h"
#include "web/native/port.h"

#include <palpa/palpa.h>

#endif
