// Runs the command, and turns its errors into exit statuses.

#include <csignal>
#include <iostream>

#include "app/commands.hpp"
#include "core/base/errors.hpp"
#include "core/base/system/blas_start.hpp"
#include "core/base/system/process.hpp"

namespace {

int report_error(const char* message, int status) {
    descent::say_error(message);
    return status;
}

int guarded_main(int argc, char** argv) {
    try {
        const auto arguments = descent::read_arguments(argc, argv);
        return arguments ? arguments->command(*arguments) : 0;
    } catch (const descent::InputError& error) {
        return report_error(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return report_error("the study needs more memory than is available", 2);
    } catch (const std::exception& error) {
        return report_error(error.what(), 1);
    }
}

}  // namespace

void descent::exit_now(int status) {
    std::cout.flush();
    std::fflush(nullptr);
    std::_Exit(status);
}

int main(int argc, char** argv) {
    descent::restore_cpu_affinity();
    descent::prepare_streams();
    std::signal(SIGINT, [](int) { std::_Exit(130); });
    descent::exit_now(guarded_main(argc, argv));
}
