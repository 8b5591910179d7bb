const DEFAULT_SECONDS_PER_DAY = 86_400;

export function getSecondsPerDay() {
  const days = game.time.calendar?.days;
  const seconds = days && days.hoursPerDay * days.minutesPerHour * days.secondsPerMinute;
  return seconds || DEFAULT_SECONDS_PER_DAY;
}
