// Lists of parts: models, input laws, quantities, overlays and the inspector's views.
#pragma once

/// Declares and calls the function with which a part describes itself, so that listing a part takes one line and
/// no header. It must stand directly in namespace descent.
#define DESCENT_PART(Type, function) \
    []() -> Type {                   \
        extern Type function();      \
        return function();           \
    }()
