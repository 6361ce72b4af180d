/** "1612", or "1612?" while it is provisional. @param {Pick<Api.Rating, "value" | "provisional">} rating */
export const ratingText = ({ value, provisional }) => `${value}${provisional ? "?" : ""}`;
