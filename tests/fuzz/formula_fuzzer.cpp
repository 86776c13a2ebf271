// Any text is either refused with a place inside it, or becomes an expression that muParser evaluates.
#include <cstdint>
#include <cstdlib>

#include "core/formula/evaluator.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace descent;
    const std::string text(data, data + size);
    for (const InputSpace space :
         {InputSpace{&input_law_named("sphere"), 2}, InputSpace{&input_law_named("gaussian"), 12}}) {
        try {
            const Formula formula = read_formula(text, space, space.circle());
            Evaluator evaluate(formula);
            evaluate(std::vector<double>(formula.coordinates.size(), 0.3));
        } catch (const FormulaError& error) {
            if (error.position < 0 || static_cast<std::size_t>(error.position) > size) std::abort();
        }
    }
    return 0;
}
