// A copy of the window's state that outlives a crash.
#pragma once

#include <QLockFile>
#include <mutex>

#include "ui/document/computation.hpp"

namespace descent {

/// Each window keeps a file of its own beside a lock. A file whose lock is stale was left by a crash.
class Recovery : public QObject {
public:
    Recovery(Document& document, Computation& computation);
    ~Recovery() override { discard(); }

    /// Removes this window's file for good: the window is closing in good order.
    void discard();
    /// The newest file that a crash left; empty if there is none.
    static QString abandoned();

private:
    void write();

    Document& document_;
    Computation& computation_;
    QString path_;
    QLockFile lock_;
    QTimer timer_;
    Chore chore_;
    std::shared_ptr<std::mutex> writing_ = std::make_shared<std::mutex>();
};

}  // namespace descent
