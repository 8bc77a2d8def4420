# Four-card Golf in which a knocker who is not strictly lowest adds 10.
name: knockers-penalty
extends: four-card
closer_penalty: 10
closer_tie: loses
