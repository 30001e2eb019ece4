#pragma once

#include "base/fs/lines.h"
