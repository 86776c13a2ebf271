#include "ui/document/background_task.hpp"

#include <QThreadPool>

#include "core/base/errors.hpp"
#include "core/base/system/blas.hpp"
#include "core/base/system/cores.hpp"

namespace descent {

void BackgroundTask::cancel() {
    stop_.request_stop();
    busyTasks_.erase(this);
}

void BackgroundTask::start(Work work) {
    cancel();
    stop_ = {};
    busyTasks_.insert(this);
    static auto* const pool = new QThreadPool(QCoreApplication::instance());
    pool->setMaxThreadCount(12);  // Some threads may still be finishing a LAPACK call for work that was cancelled.
    pool->start([this, work = std::move(work), stop = stop_.get_token()] {
        // The stop token is checked again on the GUI thread. Only that thread cancels or destroys a task, so if no stop
        // has been requested there, the task and its owner are still alive.
        const Deliver deliver = [&stop](std::function<void()> result) {
            if (stop.stop_requested()) return;
            QMetaObject::invokeMethod(
                QCoreApplication::instance(),
                [stop, result = std::move(result)] {
                    if (!stop.stop_requested()) result();
                },
                Qt::QueuedConnection);
        };
        become_worker_thread();
        const CoreInUse core;
        try {
            throw_if_stopped(stop);
            work(stop, deliver);
        } catch (const Stopped&) {
            return;
        } catch (const std::exception& error) {
            qWarning("%s", error.what());
        }
        deliver([this] { busyTasks_.erase(this); });
    });
}

}  // namespace descent
