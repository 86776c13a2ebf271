// The engine's entry. Each worker of a page runs one copy, and gets its part from the messages that it is sent.
#include <emscripten/bind.h>
#include <hwy/aligned_allocator.h>

#include <cstdlib>

#include "core/web/engine.hpp"

// Highway's headers leave these to its library, which no package has for WebAssembly.
void* hwy::AllocateAlignedBytes(std::size_t size, AllocPtr /*allocate*/, void* /*context*/) {
    return std::aligned_alloc(HWY_ALIGNMENT, (size / HWY_ALIGNMENT + 1) * HWY_ALIGNMENT);
}

void hwy::FreeAlignedBytes(const void* start, FreePtr /*release*/, void* /*context*/) {
    std::free(const_cast<void*>(start));
}

namespace {

void receive(const std::string& message, const emscripten::val& post) {
    static emscripten::val current_post;
    static descent::PageEngine engine(
        [](const std::string& to, const std::string& text, const std::string& slot) { current_post(to, text, slot); });
    current_post = post;
    engine.receive(message);
}

}  // namespace

EMSCRIPTEN_BINDINGS(engine) {
    emscripten::function("receive", &receive);
}
