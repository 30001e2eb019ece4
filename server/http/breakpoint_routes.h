#pragma once

#include "http/routes.h"

namespace wi::http::breakpoint_routes {

Response rules(const Call& call);
Response add_rule(const Call& call);
Response enable_rule(const Call& call);
Response disable_rule(const Call& call);
Response remove_rule(const Call& call);
Response hits(const Call& call);
Response answer_hit(const Call& call);

Response tasks(const Call& call);
Response add_task(const Call& call);
Response task(const Call& call);
Response start_task(const Call& call);
Response note_task(const Call& call);
Response end_task(const Call& call);

}  // namespace wi::http::breakpoint_routes
