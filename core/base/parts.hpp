// A macro for the lists of interchangeable parts, such as tasks, models, losses, optimisers and overlays.
#pragma once

/// Declares `Type function();` and calls it. Each part has such a function, which returns the part's description, so
/// adding a part to a list takes one line and no header. Example: `DESCENT_PART(InputLaw, sphere_inputs)`. The function
/// that holds the list must stand directly in namespace descent.
#define DESCENT_PART(Type, function) \
    []() -> Type {                   \
        extern Type function();      \
        return function();           \
    }()
