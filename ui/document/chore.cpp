#include "ui/document/chore.hpp"

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>

#include "core/base/errors.hpp"
#include "core/base/system/blas.hpp"
#include "core/base/system/cores.hpp"

namespace descent {
namespace {

int busyChores = 0;

QThreadPool& pool() {
    static QPointer<QThreadPool> threads;
    if (!threads) {
        threads = new QThreadPool(QCoreApplication::instance());
        threads->setMaxThreadCount(12);  // Some may still be finishing a LAPACK call for work that was cancelled.
    }
    return *threads;
}

}  // namespace

bool Chore::anyBusy() {
    return busyChores > 0;
}

void Chore::setBusy(bool busy) {
    busyChores += static_cast<int>(busy) - static_cast<int>(busy_);
    busy_ = busy;
}

void Chore::cancel() {
    stop_.request_stop();
    setBusy(false);
}

void Chore::start(Work work) {
    cancel();
    stop_ = {};
    setBusy(true);
    pool().start([this, work = std::move(work), stop = stop_.get_token()] {
        // The stop is checked again on the GUI thread, the only one that requests it, so `this` is alive there.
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
        deliver([this] { setBusy(false); });
    });
}

}  // namespace descent
