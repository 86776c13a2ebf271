#include "core/learning/minimisers/training.hpp"

namespace descent {

void Training::advance_to(int until) {
    for (;;) {
        throw_if_stopped(stop_);
        const double loss = usual_loss_ + evaluate(batches_ != nullptr ? &batches_->at(steps_) : nullptr);
        if (!start_loss_) start_loss_ = loss;
        if (blown_up(loss, *start_loss_)) throw Diverged(steps_, divergence_advice_);
        if (steps_ >= until) return;
        schedule_for(steps_);
        steps_ += step(until);
    }
}

}  // namespace descent
