// The file name endings of studies and lessons. The files hold JSON, so .json is accepted as well.
#pragma once

#include <QStringList>

namespace descent {

inline const QString studyEnding = ".descent";
inline const QString lessonEnding = ".descent-lesson";
inline const QString plainEnding = ".json";

inline bool hasOwnEnding(const QString& path) {
    return path.endsWith(studyEnding, Qt::CaseInsensitive) || path.endsWith(lessonEnding, Qt::CaseInsensitive);
}

/// Returns the name filters for a save dialog. The first one is the default.
inline QStringList saveFilters(const QString& kind, const QString& ending) {
    return {kind + " (*" + ending + ")", "JSON (*" + plainEnding + ")"};
}

}  // namespace descent
