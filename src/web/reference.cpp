// The words of scripts, for an editor. web/package/src/reference.ts reads this.
#include "script/reference.hpp"

#include "language/functions.hpp"
#include "web/message.hpp"

using mote::web::reply;

extern "C" mote_status mote_web_reference(const std::uint32_t** words) {
    using namespace mote::detail;
    return reply.fill(words, [] {
        reply.add_list(script::all_topics(), [](const script::Topic& topic) {
            reply.add(topic.kind, topic.name, topic.help);
            reply.add_list(topic.parameters, [](const mote::Parameter& parameter) {
                reply.add(parameter.name, script::type_of(parameter), script::takes(parameter),
                          mote::to_string(parameter.value), parameter.info.help);
                reply.add_list(parameter.words);
            });
        });
        reply.add_list(language::functions(), [](const language::Function& function) {
            reply.add(function.name(), function.declaration, function.help);
        });
    });
}
