"""Let a local language model pick the most positive review.

pip install torch transformers
python examples/llm_judge.py [MODEL]

MODEL is a sequence-to-sequence model's name on Hugging Face, or a folder. Answers are kept in
reviews.parwis, so a second run pays for none of them again.
"""

import sys

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

import parwis

REVIEWS = [
    "The bread was fine.",
    "Stale rolls and rude staff.",
    "The best bakery I have ever been to. Wonderful!",
    "A bit expensive for what you get.",
    "Good coffee, though the queue was long.",
    "I found a hair in my cake.",
    "Nothing special.",
    "Tasty pastries.",
    "It was closed when I came.",
    "Never again.",
    "Decent sandwiches at a fair price.",
    "The croissants were burnt.",
]
QUESTION = """Review 1: {}
Review 2: {}
Which review is more positive? Answer 1 or 2."""
TOO_CLOSE = 0.02


def main(name: str = "google/flan-t5-base") -> None:
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSeq2SeqLM.from_pretrained(name).eval()
    digits = [tokenizer(digit).input_ids[0] for digit in "12"]
    start = torch.tensor([[model.config.decoder_start_token_id]])

    def preference(first: str, second: str) -> float:
        prompt = tokenizer(QUESTION.format(first, second), return_tensors="pt")
        with torch.inference_mode():
            logits = model(**prompt, decoder_input_ids=start).logits[0, 0, digits]
        return float(logits[0] - logits[1])

    def compare(a: str, b: str) -> object:
        # Small models favour one answer so strongly that only both orders together say anything.
        lead = preference(a, b) - preference(b, a)
        return parwis.TIE if abs(lead) < TOO_CLOSE else a if lead > 0 else b

    result = parwis.find_winner(REVIEWS, compare, seed=0, path="reviews.parwis")
    print(result)
    print(result.standing[["p_best", "wins", "comparisons"]].round(2).to_string())


if __name__ == "__main__":
    main(*sys.argv[1:])
