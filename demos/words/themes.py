"""The words that a board may hide, by theme."""

_LISTS = {
    "Animals": """
        badger bear beaver camel cheetah deer donkey elephant ferret giraffe goat gorilla hamster
        hare hedgehog horse koala leopard lion llama monkey moose mouse otter panda rabbit sheep
        squirrel tiger wolf zebra
    """,
    "Birds": """
        canary chicken crane crow cuckoo dove duck eagle falcon finch flamingo goose gull hawk
        heron magpie ostrich parrot peacock pelican penguin pigeon puffin raven robin sparrow stork
        swallow swan turkey
    """,
    "Clothes": """
        apron belt blouse boot button cardigan cloak coat collar dress glove gown helmet jacket
        jeans mitten pocket robe sandal scarf shirt shoe shorts skirt sleeve slipper sock suit
        sweater trousers vest
    """,
    "Fruit and veg": """
        apple apricot banana bean cabbage carrot celery cherry garlic grape leek lemon lettuce lime
        mango melon olive onion orange peach pear pepper plum potato pumpkin radish spinach tomato
        turnip
    """,
    "In the kitchen": """
        blender bottle bowl cupboard dish fork freezer fridge glass grater grill kettle knife ladle
        napkin oven plate recipe saucer sieve sink spatula sponge spoon stove table teapot toaster
        tray whisk
    """,
    "Music": """
        ballad band banjo bass cello choir chord concert drum flute guitar harmony harp jazz melody
        note opera organ piano rhythm scale singer song tempo trombone trumpet tuba tune violin
    """,
    "Space": """
        asteroid comet cosmos crater earth eclipse galaxy gravity jupiter launch lunar mars mercury
        meteor moon nebula neptune orbit planet pluto probe rocket saturn shuttle solar star
        universe venus
    """,
    "The body": """
        ankle blood bone brain cheek chest chin elbow finger foot hair hand head heart knee liver
        lung mouth muscle neck nose shoulder skin spine stomach throat thumb tongue tooth wrist
    """,
    "The sea": """
        anchor beach boat coast coral crab dolphin island lagoon lobster ocean octopus oyster pearl
        pirate reef sailor salt sand seal seaweed shark shell ship shrimp squid tide turtle wave
        whale
    """,
    "Weather": """
        blizzard breeze chill climate cloud drizzle drought flood forecast frost gale gust hail
        heat humid mist monsoon puddle rainbow shower sleet snow storm sunshine thaw thunder
        tornado wind
    """,
}
THEMES = {theme: tuple(words.upper().split()) for theme, words in _LISTS.items()}
